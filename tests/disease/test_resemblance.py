import numpy as np
import pandas as pd
import pytest
from made_up_disease import EVIDENCE, HIERARCHY, SIZE
from sklearn.linear_model import Ridge

from genelore.disease.design import design_of
from genelore.disease.known import recency
from genelore.disease.resemblance import PENALTY, Resemblance

WEIGHTS = np.random.default_rng(0).exponential(size=(SIZE, 2)).astype(np.float32)


@pytest.fixture
def resemblance(monkeypatch):
    """With every component, nothing is approximate."""
    monkeypatch.setattr("genelore.disease.resemblance.COMPONENTS", SIZE)
    return Resemblance.of(design_of(EVIDENCE, HIERARCHY))


def test_the_weights_are_those_of_scikit_learns_ridge(resemblance):
    columns = np.hstack([resemblance.matrix.sparse.toarray(), resemblance.matrix.dense])
    expected = Ridge(PENALTY).fit(columns.astype(float), WEIGHTS).coef_.T
    np.testing.assert_allclose(resemblance.column_weights(WEIGHTS) / PENALTY, expected, atol=1e-4)


def test_a_score_is_the_sum_of_what_the_other_genes_add(resemblance):
    added = resemblance.between(np.arange(SIZE), np.arange(SIZE))
    np.fill_diagonal(added, 0)
    sums = added @ WEIGHTS
    np.testing.assert_allclose(resemblance.scores(WEIGHTS), (sums - sums.mean(0)) / sums.std(0), atol=2e-2)


def test_a_gene_is_as_recent_as_its_first_omim_disease():
    links = pd.DataFrame(
        {"gene": list("AABC"), "disease": ["OMIM:620000", "OMIM:100000", "OMIM:615000", "ORPHA:9"]}
    )
    assert list(recency(links, pd.Series(list("ABCD")))) == [0.5, 1, 0, 0]
