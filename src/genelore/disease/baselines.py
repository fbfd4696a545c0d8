"""Simple rankers that a method has to beat."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from genelore.disease.base import KNOWN, DiseaseLearner, balanced_threshold, over_all_genes
from genelore.disease.fame import annotation_counts
from genelore.disease.network import network_of
from genelore.evaluation.folds import stratified_folds
from genelore.features.evidence import Evidence

INNER_FOLDS = 3


class FixedScore(DiseaseLearner):
    """A score that ignores the known genes. They only set the threshold."""

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self.threshold_ = balanced_threshold(self._score(evidence), labels == KNOWN)


class AnnotationCount(FixedScore):
    """The best studied genes first."""

    def _score(self, evidence: Evidence) -> np.ndarray:
        return annotation_counts(evidence)[evidence.rows]


class Degree(FixedScore):
    """The genes with most interaction partners first."""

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
        if min(known.sum(), (~known).sum()) >= INNER_FOLDS:
            folds = stratified_folds(known, INNER_FOLDS, self.random_state)
            for test in folds == np.arange(INNER_FOLDS)[:, None]:
                held_out[test] = self._score_all(evidence[~test], known[~test])[evidence.rows[test]]
        self.threshold_ = balanced_threshold(held_out, known)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.scores_[evidence.rows]

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class RandomWalk(NetworkScore):
    """A random walk that restarts at the known genes."""

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        return network_of(evidence).walk(over_all_genes(evidence, known)[:, None])[:, 0]


class NetworkLogistic(NetworkScore):
    """Logistic regression on a gene's row of the adjacency matrix, as in GenePlexus (Liu et al. 2020)."""

    def _score_all(self, evidence: Evidence, known: np.ndarray) -> np.ndarray:
        rows = network_of(evidence).weights
        return LogisticRegression(max_iter=1000).fit(rows[evidence.rows], known).decision_function(rows)
