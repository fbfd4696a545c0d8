"""What every disease learner shares."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from genelore.errors import InputError
from genelore.features.evidence import Evidence, as_evidence

KNOWN, UNLABELED, NEGATIVE = 1, 0, -1


class DiseaseLearner(ClassifierMixin, BaseEstimator):
    """Scores genes by how well they belong with the known genes of one disease.

    A subclass writes `_fit`, which also sets `threshold_`, and `_score`. One that sets `balanced` is meant
    for as many unlabeled genes as known ones, and a study hands it such draws.
    """

    balanced: ClassVar[bool] = False
    threshold_: float

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from X (`Evidence`, or genes by features) and y (1 known, 0 unlabeled, -1 known negative)."""
        evidence, labels = as_evidence(X), np.asarray(y)
        if labels.shape != evidence.shape or not np.isin(labels, (KNOWN, UNLABELED, NEGATIVE)).all():
            raise InputError(f"y needs one of 1, 0 and -1 for each of {len(evidence)} genes")
        if (labels == KNOWN).all() or not (labels == KNOWN).any():
            raise InputError("y needs both known genes (1) and other genes")
        self.classes_ = np.array([False, True])
        self._fit(evidence, labels.astype(np.int8))
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """One score per gene; higher is more like the known genes."""
        check_is_fitted(self)
        return np.asarray(self._score(as_evidence(X)), dtype=np.float64)

    def predict(self, X: Any) -> np.ndarray:
        return self.decision_function(X) >= self.threshold_

    def settings(self) -> dict[str, float]:
        """What the fit chose for itself, for the record."""
        return {}

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        raise NotImplementedError

    def _score(self, evidence: Evidence) -> np.ndarray:
        raise NotImplementedError


def over_all_genes(evidence: Evidence, values: np.ndarray) -> np.ndarray:
    """Place the values of the selected rows among all genes of the evidence, with zeros elsewhere."""
    spread = np.zeros((len(evidence.genes), *values.shape[1:]), dtype=values.dtype)
    spread[evidence.rows] = values
    return spread


def balanced_threshold(scores: np.ndarray, known: np.ndarray) -> float:
    """The cut with the best F if there were as many unlabeled genes as known ones."""
    cuts = np.unique(scores[known])
    recall, false_rate = (
        1 - np.searchsorted(np.sort(part), cuts) / len(part) for part in (scores[known], scores[~known])
    )
    return float(cuts[np.argmax(recall / (1 + recall + false_rate))])
