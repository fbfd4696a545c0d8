"""Votes among the training genes: neighbours, homologs, and genes that share a domain."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.intervals import ratio
from genelore.function.ensemble.encoders import Views, select
from genelore.function.ensemble.members import GENES_AT_ONCE, HELD_OUT_GENES, MemberScores, TrainingGenes

NO_SUPPORT = 1e-6
DENSE_SHARE, DENSE_GENES = 0.05, 64  # weights that are fuller than this multiply faster as a dense array


@dataclass
class Votes:
    """The votes within one source, and how much weight stands behind them."""

    source: str

    @classmethod
    def fit(cls, training: TrainingGenes, source: str) -> tuple[Self, MemberScores]:
        votes = cls(source)
        return votes, held_out_votes(
            lambda rows: votes._weights(select(training.views, rows), training), training
        )

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        return _with_support(self._weights(views, training), training)

    def _weights(self, views: Views, training: TrainingGenes) -> sparse.csr_array:
        """The square lets a few close genes outvote many distant ones."""
        weights = views[self.source].profiles @ training.views[self.source].voters_by_feature
        weights.data **= 2
        return weights


def _with_support(weights: sparse.csr_array, training: TrainingGenes) -> MemberScores:
    return MemberScores(vote(weights, training), [np.log(weights.sum(axis=1) + NO_SUPPORT)])


def vote(weights: sparse.csr_array, training: TrainingGenes) -> np.ndarray:
    """The weighted share of each gene's voters that have each term; 0 without voters."""
    if weights.nnz > DENSE_SHARE * np.prod(weights.shape):
        parts = (weights[rows].toarray().T for rows in chunks(weights.shape[0], DENSE_GENES))
        votes = np.vstack([(training.labels_by_term @ part).T for part in parts])
    else:
        votes = (weights @ training.labels).toarray()
    return ratio(votes, weights.sum(axis=1)[:, None])


def held_out_votes(weights_of: Callable[[slice], sparse.csr_array], training: TrainingGenes) -> MemberScores:
    """The votes and their support for the first training genes, in which a gene's own group has no say."""
    parts = []
    for rows in chunks(min(len(training), HELD_OUT_GENES), GENES_AT_ONCE):
        weights = weights_of(rows)
        group_of_gene = np.repeat(training.groups[rows], np.diff(weights.indptr))
        weights.data[group_of_gene == training.groups[weights.indices]] = 0
        parts.append(_with_support(weights, training))
    support = np.concatenate([part.by_gene[0] for part in parts])
    return MemberScores(np.concatenate([part.by_term for part in parts]), [support])
