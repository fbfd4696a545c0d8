"""Matching columns and rows by name."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from genelore.errors import InputError
from genelore.features.alignment import EvidenceEstimator, in_gene_order
from genelore.features.evidence import Block, Evidence, as_evidence

TABLE = pd.DataFrame(np.arange(12.0).reshape(4, 3), index=list("wxyz"), columns=list("abc"))


class Echo(EvidenceEstimator):
    def fit(self, X):
        self._evidence_to_fit(X)
        return self

    def seen(self, X):
        return self._evidence_to_score(X).blocks["features"].values


@pytest.mark.parametrize("form", [lambda table: table, as_evidence])
def test_columns_are_matched_by_name(form):
    model = Echo().fit(form(TABLE))
    np.testing.assert_array_equal(model.seen(form(TABLE.assign(d=1)[list("cdab")])), TABLE)
    with pytest.raises(InputError, match="lack columns of the model: b"):
        model.seen(form(TABLE.rename(columns={"b": "B"})))


def test_columns_without_names_are_matched_by_position():
    np.testing.assert_array_equal(Echo().fit(TABLE).seen(TABLE.to_numpy()), TABLE)
    np.testing.assert_array_equal(Echo().fit(TABLE).fit(TABLE.to_numpy()).seen(TABLE), TABLE)
    with pytest.raises(InputError, match="X has 2 features, but Echo is expecting 3"):
        Echo().fit(TABLE).seen(TABLE.to_numpy()[:, :2])


def test_a_domain_without_a_column_is_absent():
    known = Block(
        "domains", sparse.csr_array(np.eye(2)), np.array(["kinase", "zinc"], object), np.ones(2, bool)
    )
    given = replace(known, columns=np.array(["new", "kinase"], object))
    model = Echo().fit(Evidence.of(["g", "h"], {"features": known}))
    assert model.seen(Evidence.of(["i", "j"], {"features": given})).toarray().tolist() == [[0, 0], [1, 0]]


@pytest.mark.parametrize("X", [TABLE, as_evidence(TABLE)])
def test_rows_are_matched_by_gene(X):
    assert in_gene_order(pd.Series([4, 3, 2, 1], list("zyxw")), X).tolist() == [1, 2, 3, 4]
    for row_numbers in ([0, 1, 2, 3], [7, 2, 9, 5]):
        assert in_gene_order(pd.Series([4, 3, 2, 1], row_numbers), X).tolist() == [4, 3, 2, 1]
    with pytest.raises(InputError, match="the rows of y lack w among the genes of X"):
        in_gene_order(pd.Series([4, 3, 2, 1], list("zyxv")), X)


def test_row_numbers_in_another_order_are_refused():
    with pytest.raises(InputError, match="numbered in another order"):
        in_gene_order(pd.Series([4, 3, 2, 1], [3, 2, 1, 0]), TABLE.reset_index(drop=True))
