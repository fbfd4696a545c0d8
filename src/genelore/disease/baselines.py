"""Rankers from one kind of evidence, which a method has to beat."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from genelore.disease.base import KNOWN, DiseaseLearner, inner_test_sets, over_all_genes
from genelore.disease.network import network_of
from genelore.disease.study_bias import annotation_counts
from genelore.errors import InputError
from genelore.features.evidence import Evidence


class FixedScore(DiseaseLearner):
    """A score that ignores the known genes. They only set the threshold."""

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self._calibrate(self._score(evidence), labels == KNOWN)


class AnnotationCount(FixedScore):
    """The genes with most GO terms first. X is an `Evidence` with blocks of terms."""

    def _score(self, evidence: Evidence) -> np.ndarray:
        if not evidence.of_kind("terms"):
            raise InputError("this method needs GO terms. Add `annotations`.")
        return annotation_counts(evidence)[evidence.rows]


class Degree(FixedScore):
    """The genes with most interaction partners first. X is an `Evidence` with a network."""

    def _score(self, evidence: Evidence) -> np.ndarray:
        return network_of(evidence).degree[evidence.rows]


class NetworkScore(DiseaseLearner):
    """A score that favours the genes it learnt from, so that its threshold needs inner folds."""

    def __init__(self, random_state: int = 0) -> None:
        self.random_state = random_state

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        known = labels == KNOWN
        self.scores_ = self._score_all(evidence, known)
        held_out = self.scores_[evidence.rows]
        for test in inner_test_sets(known, self.random_state):
            held_out[test] = self._score_all(evidence[~test], known[~test])[evidence.rows[test]]
        self._calibrate(held_out, known)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.scores_[evidence.rows]

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class RandomWalk(NetworkScore):
    """A random walk that restarts at the known genes. X is an `Evidence` with a network.

    Parameters
    ----------
    random_state : int
        Seeds the inner folds that set the threshold.
    """

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        starts = over_all_genes(evidence, known)[:, None]
        return network_of(evidence).walk(starts)[:, 0]


class NetworkLogistic(NetworkScore):
    """Logistic regression on a gene's row of the adjacency matrix, as in GenePlexus (Liu et al. 2020).

    X is an `Evidence` with a network.

    Parameters
    ----------
    random_state : int
        Seeds the inner folds that set the threshold.
    """

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        adjacency = network_of(evidence).weights
        model = LogisticRegression(max_iter=1000).fit(adjacency[evidence.rows], known)
        return model.decision_function(adjacency)
