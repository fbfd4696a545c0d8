"""The disease learners as scikit-learn's estimators, and with data frames."""

import numpy as np
import pandas as pd
import pytest
from made_up_disease import EVIDENCE, GENES, KNOWN, MODULE, TRAITS
from scipy import sparse
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from genelore.disease.ensemble import Ensemble
from genelore.disease.registry import METHODS
from genelore.errors import InputError
from genelore.features.evidence import Evidence

LEARNERS = {name: traits.learner_class() for name, traits in METHODS.items()}
# The checks hand over plain arrays, which hold no network and no GO terms.
NEED_EVIDENCE = ("xu", "network_logistic", "random_walk", "degree", "annotation_count")
TAKE_ARRAYS = [name for name in LEARNERS if name not in NEED_EVIDENCE]
SINGLE_PRECISION = "single precision rounds by more than 1e-7; the contract tests hold this to 1e-4"
EXCEPTIONS = {
    "check_classifiers_classes": "labels have fixed meanings: text cannot say which genes are the known ones",
    "check_classifiers_train": "predict cuts the score at threshold_, where the check expects 0 and a chance of 0.5",
    "check_methods_subset_invariance": SINGLE_PRECISION,
    "check_methods_sample_order_invariance": SINGLE_PRECISION,
}
TABLE = pd.DataFrame(EVIDENCE.blocks["tissues"].values, GENES, list("abcdef"))
LABELS = pd.Series(MODULE == 0, GENES)


@parametrize_with_checks(
    [LEARNERS[name]() for name in TAKE_ARRAYS], expected_failed_checks=lambda _: EXCEPTIONS
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", LEARNERS)
def test_cross_validation_of_evidence(name):
    learner, folds = LEARNERS[name](), [(np.arange(0, 360, 7), np.setdiff1d(range(360), range(0, 360, 7)))]
    folds.append(folds[0][::-1])
    chances = cross_val_predict(learner, EVIDENCE, KNOWN, cv=folds, method="predict_proba")
    areas = cross_val_score(learner, EVIDENCE, KNOWN, cv=folds[1:], scoring="roc_auc", error_score="raise")
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert chances[:, 1].mean() == pytest.approx(KNOWN.mean(), abs=0.06)
    assert areas[0] == pytest.approx(roc_auc_score(KNOWN[folds[1][1]], chances[folds[1][1], 1]))


@pytest.mark.parametrize("name", TAKE_ARRAYS)
def test_columns_and_rows_are_matched_by_name(name):
    expected = LEARNERS[name]().fit(TABLE, LABELS.to_numpy()).decision_function(TABLE)
    fitted = LEARNERS[name]().fit(TABLE, LABELS.sample(frac=1, random_state=0))
    np.testing.assert_allclose(fitted.decision_function(TABLE.iloc[:, ::-1]), expected, atol=1e-5)
    with pytest.raises(InputError, match="lack columns of the model: a"):
        fitted.decision_function(TABLE.drop(columns="a"))
    with pytest.raises(InputError, match="lack G0"):
        fitted.fit(TABLE, LABELS.rename({"G0": "other"}))


def test_traits_are_matched_by_name_too():
    traits = pd.DataFrame(TRAITS.toarray(), GENES)
    fits = [Ensemble().fit(TABLE, LABELS, each) for each in (TRAITS, traits[::-1])]
    np.testing.assert_array_equal(fits[0].weights_, fits[1].weights_)
    with pytest.raises(InputError, match="`traits` needs a row for each of 360"):
        Ensemble().fit(TABLE, LABELS, TRAITS[1:])


def test_frames_give_labelled_frames():
    fitted = Ensemble().fit(TABLE[:240], LABELS[:240])
    ranking, scores = fitted.rank(TABLE[240:]), fitted.decision_function(TABLE[240:])
    assert ranking.index[0] == GENES[240:][scores.argmax()] and list(ranking["rank"]) == list(range(1, 121))
    np.testing.assert_array_equal(ranking["score"][GENES[240:]], scores)
    for table in (fitted.explain(TABLE[240:]), fitted.resampled_scores(TABLE[240:])):
        assert list(table.index) == list(GENES[240:])


def test_negatives_go_through_cross_validation_as_a_parameter():
    negative, train = MODULE == 1, np.arange(360) < 180
    scores = cross_val_predict(
        Ensemble(),
        TABLE,
        LABELS,
        cv=[(train.nonzero()[0], (~train).nonzero()[0]), ((~train).nonzero()[0], train.nonzero()[0])],
        method="decision_function",
        params={"negatives": negative},
    )
    alone = Ensemble().fit(TABLE[train], (LABELS.astype(int) - negative)[train])
    np.testing.assert_allclose(scores[~train], alone.decision_function(TABLE[~train]))
    assert alone.score(TABLE, LABELS.astype(int) - negative) == (alone.predict(TABLE) == LABELS).mean()


@pytest.mark.parametrize("name", ["ensemble", "random_walk"])
def test_a_network_over_other_genes_is_refused(name):
    fitted = LEARNERS[name]().fit(EVIDENCE, KNOWN)
    with pytest.raises(InputError, match="network over other genes"):
        fitted.decision_function(Evidence.of(GENES[::-1], EVIDENCE.blocks))


def test_sparse_matrices_work():
    domains = sparse.csr_matrix(EVIDENCE.blocks["pfam"].values)
    assert cross_val_score(Ensemble(), domains, MODULE == 0, cv=2, scoring="roc_auc").min() > 0.8
