"""What every function method promises."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_function import learnable_study, obeys
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.neighbors import kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence, as_evidence
from genelore.function.registry import METHODS

HIERARCHY, FEATURES, LABELS = learnable_study(genes=300)
TRAIN, TEST = slice(0, 150), slice(150, None)
NEAR = sparse.csr_array(kneighbors_graph(FEATURES, 8), dtype=np.float32)
NETWORK = Block("network", NEAR.maximum(NEAR.T), np.array([], dtype=object), np.ones(len(LABELS), dtype=bool))
SIGNS = Block("domains", sparse.csr_array(FEATURES > 0.5), np.arange(10).astype(str), NETWORK.present)
NOISY = sparse.csr_array(
    np.random.default_rng(0).random(LABELS.shape, np.float32) * 0.6 + LABELS * np.float32(0.4)
)
BLOCKS = {"others": Block("reference", NOISY, HIERARCHY.terms, NETWORK.present)}
BLOCKS |= {"near": NETWORK, "signs": SIGNS, "words": replace(SIGNS, kind="kmers")}
EVIDENCE = Evidence.of(np.arange(len(LABELS)).astype(str), as_evidence(FEATURES).blocks | BLOCKS)
ON_TABLES = [name for name, traits in METHODS.items() if not traits.lacks({"numbers"})]


def learner(name):
    return METHODS[name].learner_class()(hierarchy=HIERARCHY)


def mean_auroc(labels, scores):
    return np.mean(
        [roc_auc_score(y, s) for y, s in zip(labels.T, scores.T, strict=True) if 0.1 < y.mean() < 0.9]
    )


@pytest.mark.parametrize("name", METHODS)
def test_scores_are_learnt_consistent_repeatable_and_independent_of_other_rows(name):
    fitted = learner(name).fit(EVIDENCE[TRAIN], LABELS[TRAIN])
    scores = fitted.predict_proba(EVIDENCE[TEST])
    assert scores.shape == LABELS[TEST].shape and scores.min() >= 0 and scores.max() <= 1
    assert name == "flat" or obeys(HIERARCHY, scores)
    assert name == "frequency" or mean_auroc(LABELS[TEST], scores) > 0.65
    assert (fitted.predict(EVIDENCE[TEST]) == (scores >= fitted.threshold_)).all()
    again = clone(fitted).fit(EVIDENCE[TRAIN], sparse.csr_array(LABELS[TRAIN]))
    np.testing.assert_allclose(again.predict_proba(EVIDENCE[TEST][:5]), scores[:5], atol=1e-4)


@pytest.mark.parametrize("name", ON_TABLES)
def test_data_frames_work_in_a_pipeline(name):
    table = pd.DataFrame(FEATURES).mask(np.eye(*FEATURES.shape, dtype=bool))
    pipeline = make_pipeline(StandardScaler(), learner(name))
    predicted = cross_val_predict(pipeline, table, pd.DataFrame(LABELS), cv=2)
    assert (predicted == LABELS).mean() > 0.65


@pytest.mark.parametrize("name", METHODS)
def test_cross_validation_scores_are_the_average_precision_of_its_probabilities(name):
    evidence, labels = EVIDENCE[:120], LABELS[:120]
    scores = cross_val_predict(learner(name), evidence, labels, cv=2, method="predict_proba")
    halves = [
        average_precision_score(labels[rows], scores[rows], average="micro")
        for rows in (slice(60), slice(60, None))
    ]
    np.testing.assert_allclose(cross_val_score(learner(name), evidence, labels, cv=2), halves, rtol=1e-5)


@pytest.mark.parametrize("name", ON_TABLES)
def test_frames_are_matched_by_name_and_come_back_labelled(name):
    genes = pd.Index([f"g{number}" for number in range(80)])
    X, y = (
        pd.DataFrame(FEATURES[:80], genes).add_prefix("x"),
        pd.DataFrame(LABELS[:80], genes, HIERARCHY.terms),
    )
    groups = pd.Series(np.arange(80) // 3, genes)
    expected = (
        learner(name).fit(X.to_numpy(), y.to_numpy(), groups=groups.to_numpy()).predict_proba(X.to_numpy())
    )
    fitted = learner(name).fit(X, y.iloc[::-1, ::-1], groups=groups.sample(frac=1, random_state=0))
    pd.testing.assert_frame_equal(
        fitted.predict_frame(X.iloc[:, ::-1]), pd.DataFrame(expected, genes, y.columns), atol=1e-3
    )
    assert fitted.score(X, y.iloc[::-1, ::-1]) == fitted.score(X, LABELS[:80])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (pd.DataFrame(LABELS, columns=HIERARCHY.terms).rename(columns={"t3": "T3"}), "columns of y lack t3"),
        (np.where(LABELS, 1, np.nan), "NaN"),
        (np.where(LABELS, 1, -1), "1 where a gene has a term"),
        (LABELS * 0.7, "1 where a gene has a term"),
    ],
)
def test_labels_that_could_be_misread_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        learner("frequency").fit(FEATURES, labels)


@pytest.mark.parametrize("name", METHODS)
def test_misuse_is_refused(name):
    with pytest.raises(NotFittedError):
        learner(name).predict_proba(EVIDENCE)
    with pytest.raises(InputError, match="columns"):
        learner(name).fit(EVIDENCE, LABELS[:, 1:])
