"""Votes among the training genes: neighbours, homologs, and genes that share a domain."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.evaluation.intervals import ratio
from genelore.function.ensemble.members import GENES_AT_ONCE, HELD_OUT_GENES, Answer, Training
from genelore.function.ensemble.sources import Views
from genelore.portions import portions

NO_SUPPORT = 1e-6
DENSE_SHARE = 0.05  # weights that are fuller than this multiply faster as a dense array


@dataclass
class Votes:
    """The votes within one source, and how much weight stands behind them."""

    source: str

    @classmethod
    def fit(cls, training: Training, source: str) -> tuple[Self, Answer]:
        votes = cls(source)
        weights = votes._weights(training.first(HELD_OUT_GENES).views, training)
        return votes, _with_support(without_own_group(weights, training), training)

    def answer(self, views: Views, training: Training) -> Answer:
        return _with_support(self._weights(views, training), training)

    def _weights(self, views: Views, training: Training) -> sparse.csr_array:
        """The square lets a few close genes outvote many distant ones."""
        return (views[self.source].profiles @ training.views[self.source].voters_by_feature).power(2)


def _with_support(weights: sparse.csr_array, training: Training) -> Answer:
    return [vote(weights, training), np.log(weights.sum(axis=1) + NO_SUPPORT)]


def vote(weights: sparse.csr_array, training: Training) -> np.ndarray:
    """The weighted share of each gene's voters that have each term; 0 without voters."""
    if weights.nnz > DENSE_SHARE * np.prod(weights.shape):
        parts = (weights[rows].T.toarray("C") for rows in portions(weights.shape[0], GENES_AT_ONCE // 4))
        votes = np.vstack([(training.labels_by_term @ part).T for part in parts])
    else:
        votes = (weights @ training.labels).toarray()
    return ratio(votes, weights.sum(axis=1)[:, None])


def without_own_group(weights: sparse.csr_array, training: Training) -> sparse.csr_array:
    """For weights whose rows are the first training genes."""
    cells = weights.tocoo(copy=True)
    cells.data[training.groups[cells.row] == training.groups[cells.col]] = 0
    return cells.tocsr()
