"""The baseline that looks at no evidence."""

import numpy as np

from genelore.evaluation.hierarchical import best_threshold
from genelore.evaluation.intervals import ratio
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner
from genelore.ontology.hierarchy import Hierarchy


class Frequency(FunctionLearner):
    """Gives every gene the same scores: each term's share of the training genes annotated in its aspect."""

    def __init__(self, hierarchy: Hierarchy | None = None) -> None:
        self.hierarchy = hierarchy

    def _fit(
        self, evidence: Evidence, labels: np.ndarray, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        annotated = self.annotated_[:, self.hierarchy_.aspect_of_term]
        self.shares_ = ratio(labels.sum(axis=0), annotated.sum(axis=0)).astype(np.float32)
        self.threshold_ = best_threshold(labels, np.broadcast_to(self.shares_, labels.shape), annotated)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return np.tile(self.shares_, (len(evidence), 1))
