"""Learners whose score is a weighted sum of the design's columns, and so can be explained."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.disease.base import KNOWN, DiseaseLearner
from genelore.disease.design import design_of
from genelore.disease.design_matrix import DesignMatrix, centred
from genelore.disease.explanation import explainer_of
from genelore.disease.neighbours import nearest_known
from genelore.features.alignment import gene_index
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy


class LinearLearner(DiseaseLearner):
    """A subclass writes `_fit_weights`. A score is the number of standard deviations above the average gene.

    Attributes
    ----------
    design_ : Design
        Turns evidence into columns, which `design_.columns` names.
    weights_ : ndarray of shape (n_columns,)
    offset_ : float
    """

    hierarchy: Hierarchy | None

    def explain(self, X: Any) -> pd.DataFrame:
        """For each gene, what adds most to its score and its nearest known genes, with X's names as the index."""
        evidence, known = self._evidence_to_score(X), self.training_[self.labels_ == KNOWN]
        matrix, names = self.design_.matrix(evidence), known.genes[known.rows]
        table = explainer_of(self.design_).table(evidence, self.weights_)
        table["nearest_known"] = nearest_known(matrix, self.design_.matrix(known), names)
        genes = gene_index(X)
        return table if genes is None else table.set_axis(genes)

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self.training_, self.labels_ = evidence, labels
        self.design_ = design_of(evidence, self.hierarchy)
        matrix = self.design_.matrix(evidence)
        weights, held_out = self._fit_weights(matrix, labels)
        self.weights_, self.offset_ = standardised(matrix, weights)
        self._calibrate(held_out / max(held_out.std(), 1e-9), labels == KNOWN)

    def _fit_weights(self, matrix: DesignMatrix, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights of the columns, and the training genes' `held_out_scores`."""
        raise NotImplementedError

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.design_.matrix(evidence) @ self.weights_ + self.offset_

    def _matrix(self, X: Any) -> DesignMatrix:
        evidence = self._evidence_to_score(X)
        return self.design_.matrix(evidence)


def standardised(matrix: DesignMatrix, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights and offsets that give scores of mean 0 and spread 1, which compare between folds."""
    scores = matrix @ weights
    spread = np.maximum(scores.std(axis=0, dtype=np.float64), 1e-6).astype(np.float32)
    return weights / spread, -scores.mean(axis=0, dtype=np.float64) / spread


def training_sets(genes: int, test_sets: list[np.ndarray]) -> list[np.ndarray]:
    """Masks of all genes, and then of those outside each inner fold."""
    return [np.ones(genes, dtype=bool), *(~test for test in test_sets)]


def held_out_scores(matrix: DesignMatrix, weights: np.ndarray, test_sets: list[np.ndarray]) -> np.ndarray:
    """Each gene's centred score by the model that left it out, or by the first if there are no inner folds.

    The second axis of `weights` runs over the models of `training_sets`.
    """
    scores = matrix @ weights.reshape(len(weights), -1)
    scores = centred(scores).reshape(len(matrix), *weights.shape[1:])
    held_out = scores[:, 0].copy()
    for model, test in enumerate(test_sets, start=1):
        held_out[test] = scores[test, model]
    return held_out
