"""What every function learner shares."""

from typing import Any, Self, TypeAlias

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from genelore.errors import InputError
from genelore.features.evidence import Evidence, as_evidence
from genelore.ontology.hierarchy import Hierarchy

Labels: TypeAlias = sparse.csr_array  # boolean, genes by terms


class FunctionLearner(BaseEstimator):
    """Scores genes for the terms of `hierarchy`, which holds no roots. Without one, terms are unrelated.

    A subclass takes `hierarchy` (and `random_state` and `n_jobs` if it needs them) in its constructor,
    and writes `_fit`, which gets the labels closed over the hierarchy and also sets `threshold_`, and `_score`.
    """

    hierarchy: Hierarchy | None
    threshold_: float

    def fit(self, X: Any, y: Any, validation: Any = None, groups: Any = None, annotated: Any = None) -> Self:
        """Learn from X (`Evidence`, or genes by features) and y (0/1, genes by terms).

        `validation` marks the rows that a benchmark sets aside for tuning. Genes with equal `groups`
        stay on one side of any inner split. An aspect learns from the genes that `annotated` (genes by
        aspects) marks; by default, from those that y gives a term in it.
        """
        evidence = as_evidence(X)
        labels = y if sparse.issparse(y) else np.asarray(y, dtype=bool)
        if labels.ndim != 2 or labels.shape[0] != len(evidence):
            raise InputError(f"y has shape {labels.shape}; it needs a row for each of {len(evidence)} genes")
        self.hierarchy_ = self.hierarchy or Hierarchy.from_edges(map(str, range(labels.shape[1])))
        if labels.shape[1] != len(self.hierarchy_):
            raise InputError(f"y has {labels.shape[1]} columns for {len(self.hierarchy_)} terms")
        self.annotated_ = (
            self.hierarchy_.annotated(labels) if annotated is None else np.asarray(annotated, dtype=bool)
        )
        self._fit(evidence, self.hierarchy_.close(labels).sorted_indices(), validation, groups)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Scores from 0 to 1, genes by terms."""
        check_is_fitted(self)
        return np.asarray(self._score(as_evidence(X)), dtype=np.float32)

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_proba(X) >= self.threshold_

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        raise NotImplementedError

    def _score(self, evidence: Evidence) -> np.ndarray:
        raise NotImplementedError
