"""The baselines on the ensemble's own evidence."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_disease import EVIDENCE, HIERARCHY, KNOWN, MODULE, SIZE, TRAITS, made_up_data
from scipy import sparse
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from genelore.disease.plain_models import AnyDisease, BestColumn, Logistic
from genelore.errors import InputError
from genelore.features.evidence import Evidence
from genelore.studies.disease.data import HELD_OUT
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.training import train_disease_baselines

NUMBERS = pd.DataFrame(np.random.default_rng(0).normal(size=(SIZE, 3)), columns=["a", "b", "c"])


def test_logistic_is_one_plain_regression():
    fitted = Logistic(HIERARCHY).fit(EVIDENCE, KNOWN)
    matrix = fitted.design_.matrix(EVIDENCE)
    dense = np.hstack([matrix.sparse.toarray(), matrix.dense])
    weights = np.where(KNOWN, 0.2 / KNOWN.sum(), 0.8 / (~KNOWN).sum())
    oracle = LogisticRegression(C=1 / 2e-3, tol=1e-7).fit(dense, KNOWN, weights).decision_function(dense)
    assert np.corrcoef(fitted.decision_function(EVIDENCE), oracle)[0, 1] > 0.999


def test_any_disease_is_blind_to_the_phenotype():
    has_disease = TRAITS.sum(axis=1) > 0
    first, second = (
        AnyDisease().fit(EVIDENCE, has_disease & (module == MODULE), TRAITS).decision_function(EVIDENCE)
        for module in (0, 1)
    )
    np.testing.assert_allclose(first, second, atol=1e-4)
    assert first[MODULE < 3].mean() > first[MODULE >= 3].mean() + 1


def test_random_disease_genes_do_not_beat_the_blind_baseline():
    has_disease = MODULE < 2
    known = has_disease & (np.random.default_rng(0).random(SIZE) < 0.4)
    data = replace(made_up_data(known), traits=sparse.csr_array(has_disease[:, None]))
    methods = train_disease_baselines(["ensemble", "degree", "any_disease"], data, EVIDENCE, None, HELD_OUT)
    beats = Evaluation(data, methods, ["degree", "any_disease"]).comparison().groupby("baseline")["beats"]
    assert beats.all()["degree"] and not beats.any()["any_disease"]


def test_the_best_column_is_chosen_in_training_and_may_run_backwards():
    known = NUMBERS["b"] < -1
    fitted = BestColumn().fit(NUMBERS[:200], known[:200])
    assert fitted.settings() == {"direction of features: b": -1}
    assert spearmanr(fitted.decision_function(NUMBERS[200:]), -NUMBERS["b"][200:])[0] > 0.999
    assert BestColumn(column="c", direction=1).fit(NUMBERS, known).settings() == {
        "direction of features: c": 1
    }
    with pytest.raises(InputError, match="no table has a column 'd'"):
        BestColumn(column="d").fit(NUMBERS, known)


def test_without_tables_the_best_column_is_a_count():
    evidence = Evidence.of(EVIDENCE.genes, EVIDENCE.of_kind("domains", "network"))
    hubs = EVIDENCE.blocks["ppi"].values.sum(axis=1) > 11
    assert BestColumn().fit(evidence, hubs).column_ == "amount of evidence: ppi"
