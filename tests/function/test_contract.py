"""What every function method promises."""

from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
from made_up_function import learnable_study, obeys
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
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
EVIDENCE = Evidence.of(np.arange(len(LABELS)).astype(str), as_evidence(FEATURES).blocks | {"near": NETWORK})
ON_TABLES = [name for name in METHODS if name not in ("neighbour_vote", "network_logistic")]


def learner(name):
    return resolve_name(METHODS[name])(hierarchy=HIERARCHY)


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


@pytest.mark.parametrize("name", METHODS)
def test_shuffled_labels_score_at_chance(name):
    shuffled = np.random.default_rng(0).permutation(LABELS)
    scores = learner(name).fit(EVIDENCE[TRAIN], shuffled[TRAIN]).predict_proba(EVIDENCE[TEST])
    assert mean_auroc(shuffled[TEST], scores) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("name", ON_TABLES)
def test_data_frames_work_in_a_pipeline(name):
    table = pd.DataFrame(FEATURES).mask(np.eye(*FEATURES.shape, dtype=bool))
    pipeline = make_pipeline(StandardScaler(), learner(name))
    predicted = cross_val_predict(pipeline, table, pd.DataFrame(LABELS), cv=2)
    assert (predicted == LABELS).mean() > 0.65


@pytest.mark.parametrize("name", METHODS)
def test_misuse_is_refused(name):
    with pytest.raises(NotFittedError):
        learner(name).predict_proba(EVIDENCE)
    with pytest.raises(InputError, match="columns"):
        learner(name).fit(EVIDENCE, LABELS[:, 1:])
