"""Votes among the training genes: neighbours, homologs, and genes that share a domain."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.function.ensemble.members import HELD_OUT_GENES, Answer, Training, chunks
from genelore.function.ensemble.sources import Views, select

NO_SUPPORT = 1e-6


@dataclass
class Votes:
    """The votes within one source, and how much weight stands behind them."""

    source: str

    @classmethod
    def fit(cls, training: Training, source: str) -> tuple[Self, Answer]:
        votes, held_out = cls(source), training[:HELD_OUT_GENES]
        parts = [votes._weights(select(held_out.views, rows), training) for rows in chunks(len(held_out))]
        return votes, _with_support(without_own_group(sparse.vstack(parts), training), training)

    def answer(self, views: Views, training: Training) -> Answer:
        return _with_support(self._weights(views, training), training)

    def _weights(self, views: Views, training: Training) -> sparse.csr_array:
        """The square lets a few close genes outvote many distant ones."""
        return (training.views[self.source].voters @ views[self.source].profiles.T).T.tocsr().power(2)


def _with_support(weights: sparse.csr_array, training: Training) -> Answer:
    return [vote(weights, training), np.log(weights.sum(axis=1) + NO_SUPPORT)]


def vote(weights: sparse.csr_array, training: Training) -> np.ndarray:
    """The weighted share of each gene's voters that have each term; 0 without voters."""
    totals = weights.sum(axis=1)[:, None]
    return (weights @ training.labels).toarray() / np.where(totals > 0, totals, 1)


def without_own_group(weights: sparse.csr_array, training: Training) -> sparse.csr_array:
    """For weights whose rows are the first training genes."""
    cells = weights.tocoo(copy=True)
    cells.data[training.groups[cells.row] == training.groups[cells.col]] = 0
    return cells.tocsr()
