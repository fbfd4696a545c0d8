import numpy as np
import pytest
from made_up_function import learnable_study
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

from genelore.errors import InputError
from genelore.function import per_term
from genelore.function.per_term import Flat
from genelore.function.siblings import sibling_genes
from genelore.function.term_classifier import fit_term_classifier, oversample
from genelore.ontology.hierarchy import Hierarchy


@pytest.mark.parametrize(
    ("term", "negatives"), [("c", "de"), ("f", "de"), ("d", "cf"), ("a", "b"), ("e", "cf")]
)
def test_siblings_policy_worked_example(term, negatives):
    # Gene x has term x. f and e are only children, so they climb to the siblings of c and d.
    hierarchy = Hierarchy.from_edges("abcdef", ["ca", "da", "ed", "fc"])
    labels = hierarchy.ancestors.toarray()
    assert (
        "".join(hierarchy.terms[sibling_genes(hierarchy, labels, "abcdef".index(term), labels.any(axis=1))])
        == negatives
    )


@pytest.mark.parametrize("minority", [2, 9, 31])
def test_smote_evens_out_whichever_class_is_smaller(minority):
    _, labels = oversample(np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) < minority, 0)
    assert labels.sum() == (~labels).sum() == max(minority, 40 - minority)


def test_scores_equal_libsvms_own_kernel_with_scikit_learns_platt_scaling():
    _, features, labels = learnable_study()
    has_term, tuning = labels[:, np.abs(labels.mean(axis=0) - 0.3).argmin()], np.arange(len(labels)) % 3 == 0
    balanced = oversample(features[~tuning], has_term[~tuning], 5)
    models = [SVC(C=penalty, gamma="auto").fit(*balanced) for penalty in (0.5, 2, 8)]
    best = max(
        models, key=lambda model: roc_auc_score(has_term[tuning], model.decision_function(features[tuning]))
    )
    oracle = CalibratedClassifierCV(FrozenEstimator(best), method="sigmoid").fit(
        features[tuning], has_term[tuning]
    )
    ours = fit_term_classifier(features, has_term, tuning, "smote", "svm", 5)
    np.testing.assert_allclose(ours(features), oracle.predict_proba(features)[:, 1], atol=1e-3)


def test_a_term_with_under_two_genes_in_a_class_gets_its_prior():
    labels = np.column_stack([np.ones(20), np.arange(20) == 0, np.zeros(20)])
    features = np.random.default_rng(0).normal(size=(20, 2))
    np.testing.assert_allclose(Flat().fit(features, labels).predict_proba(features[:1]), [[1, 0.05, 0]])


@pytest.mark.parametrize(
    "options",
    [{"negatives": "all"}, {"rebalance": "none"}, {"rebalance": "class_weights"}, {"learner": "logistic"}],
)
def test_each_option_changes_the_model_and_still_learns(options):
    hierarchy, features, labels = learnable_study()
    usual, varied = (
        Flat(hierarchy, **each).fit(features[:120], labels[:120]).predict_proba(features[120:])
        for each in ({}, options)
    )
    assert np.abs(usual - varied).max() > 0.01
    assert roc_auc_score(labels[120:].ravel(), varied.ravel()) > 0.85


def test_too_many_genes_for_an_svm_are_refused(monkeypatch):
    monkeypatch.setattr(per_term, "MOST_SVM_GENES", 100)
    with pytest.raises(InputError, match="limited to 100"):
        Flat().fit(*learnable_study()[1:])
