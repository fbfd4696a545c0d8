"""Members in which training genes vote: neighbours, homologs, and genes that share a domain or a leaf."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genelore.function.ensemble.members import Training
from genelore.function.ensemble.sources import Views, select


@dataclass
class Votes:
    """The votes within one source, and how much weight stands behind them."""

    source: str

    def opinions(self, views: Views, training: Training) -> list[np.ndarray]:
        return self._count(self._weights(views, training), training)

    def held_out(self, rows: np.ndarray, training: Training) -> list[np.ndarray]:
        weights = self._weights(select(training.views, rows), training)
        return self._count(without_own_group(weights, rows, training), training)

    def _weights(self, views: Views, training: Training) -> sparse.csr_array:
        return (training.views[self.source].voters @ views[self.source].profiles.T).T.tocsr()

    def _count(self, weights: sparse.csr_array, training: Training) -> list[np.ndarray]:
        # The square lets a few close genes outvote many distant ones.
        weights = weights.power(2)
        return [vote(weights, training), np.log(weights.sum(axis=1) + 1e-6)[:, None]]


def vote(weights: sparse.csr_array, training: Training) -> np.ndarray:
    """The weighted share of each gene's voters that have each term; 0 without voters."""
    totals = weights.sum(axis=1)[:, None]
    return (weights @ training.labels).toarray() / np.where(totals > 0, totals, 1)


def without_own_group(weights: sparse.csr_array, rows: np.ndarray, training: Training) -> sparse.csr_array:
    cells = weights.tocoo(copy=True)
    cells.data[training.groups[rows][cells.row] == training.groups[cells.col]] = 0
    return cells.tocsr()
