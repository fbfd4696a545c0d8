"""scikit-learn's own checks of every function learner."""

from dataclasses import replace

import pytest
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import parametrize_with_checks

from genelore.function.ensemble import forest, neural
from genelore.function.registry import METHODS

LEARNERS = [traits.learner_class()() for traits in METHODS.values()]
ONE_COLUMN_OF_CLASSES = "it gives y as one column of classes, and ours is genes by terms"
COLUMN_PER_CLASS = "it wants a column of probabilities per class, and we give one per term"
EXCEPTIONS = {
    "check_classifiers_one_label": ONE_COLUMN_OF_CLASSES,
    "check_classifiers_regression_target": ONE_COLUMN_OF_CLASSES,
    "check_classifier_not_supporting_multiclass": ONE_COLUMN_OF_CLASSES,
    "check_classifiers_classes": "its classes are strings, and a gene either has a term or not",
    "check_classifiers_train": COLUMN_PER_CLASS,
    "check_estimator_sparse_array": COLUMN_PER_CLASS,
    "check_estimator_sparse_matrix": COLUMN_PER_CLASS,
    "check_classifier_multioutput": "it wants calls at 0.5 and in y's type; ours are booleans, at threshold_",
    "check_classifiers_multilabel_output_format_predict": "it wants calls in y's type; ours are booleans",
}
EXCEPTIONS_OF_ONE = {
    "ClusHmc": {
        "check_classifiers_multilabel_output_format_predict_proba": "a leaf's share can be exactly 0 or 1"
    },
    "Ensemble": {
        "check_methods_subset_invariance": "a training gene's distance to itself is rounding noise in single "
        "precision; test_contract.py checks new genes"
    },
}


def exceptions(learner):
    named = EXCEPTIONS | EXCEPTIONS_OF_ONE.get(type(learner).__name__, {})
    takes_sparse = get_tags(learner).input_tags.sparse
    return {check: why for check, why in named.items() if takes_sparse or "sparse" not in check}


@pytest.fixture(autouse=True)
def small_members(monkeypatch):
    monkeypatch.setattr(forest, "TREES", 4)
    monkeypatch.setattr(neural, "CONFIG", replace(neural.CONFIG, hidden=(8,), epochs=2))


@parametrize_with_checks(
    # The checks make arrays, and no dense array holds a network, domains or sequences.
    [learner for learner in LEARNERS if get_tags(learner).input_tags.two_d_array],
    expected_failed_checks=exceptions,
)
def test_check(estimator, check):
    check(estimator)
