"""Votes among the training genes: neighbours, homologs, and genes that share a domain."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.ratios import ratio
from genelore.features.alignment import column_mover
from genelore.features.paralogs import MIN_SHARED_WORDS
from genelore.function.ensemble.encoders import Views, select
from genelore.function.ensemble.members import (
    GENES_AT_ONCE,
    HELD_OUT_GENES,
    Member,
    MemberScores,
    TrainingGenes,
)
from genelore.function.weighted_labels import weighted_labels
from genelore.matrices import strongest_links, without_weak_links

NO_SUPPORT, NO_HIT = 1e-6, 0.002
BEST_HITS = 5
MOST_VOTERS = 2000  # in a large genome, most pairs of proteins share a word or two by chance


@dataclass
class Votes(Member):
    """The votes within one source, and how much weight stands behind them."""

    source: str
    most_voters: int | None = None
    """Models before format 3 have no limit."""

    @classmethod
    def fit(cls, training: TrainingGenes, source: str) -> tuple[Self, MemberScores]:
        votes = cls(source, MOST_VOTERS)

        def links(rows: slice) -> sparse.csr_array:
            return votes._links(select(training.views, rows), training)

        return votes, held_out_votes(links, votes._count, training)

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        return self._count(self._links(views, training), training)

    def _links(self, views: Views, training: TrainingGenes) -> sparse.csr_array:
        return views[self.source].profiles @ training.views[self.source].voters_by_feature

    def _count(self, links: sparse.csr_array, training: TrainingGenes) -> MemberScores:
        """The square lets a few close genes outvote many distant ones."""
        weights = sparse.csr_array((links.data**2, links.indices, links.indptr), links.shape)
        support = np.log(weights.sum(axis=1) + NO_SUPPORT)
        if self.most_voters:
            weights = without_weak_links(weights, self.most_voters)
        return MemberScores(vote(weights, training), [support])


@dataclass
class HomologVotes(Votes):
    """Also says how close the closest homolog is, and for each term the closest that has it."""

    def _count(self, links: sparse.csr_array, training: TrainingGenes) -> MemberScores:
        votes = super()._count(links, training)
        hits, shared = strongest_links(links, BEST_HITS)
        best_with_term = np.zeros_like(votes.by_term, dtype=np.float32)
        for hit, words in zip(hits.T, shared.T, strict=True):
            genes, terms = training.labels[hit].nonzero()
            best_with_term[genes, terms] = np.maximum(best_with_term[genes, terms], np.sqrt(words)[genes])
        closest, terms_voted = shared[:, 0], votes.by_term.sum(axis=1)
        by_gene = [*votes.by_gene, np.log(closest + NO_HIT), np.sqrt(closest), np.log1p(terms_voted)]
        return MemberScores(votes.by_term, by_gene, [best_with_term], closest >= MIN_SHARED_WORDS)


@dataclass
class ReferenceVotes(Member):
    """What other species say of the very same terms. It reads none of the study's labels."""

    source: str
    terms: np.ndarray

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        view = views[self.source]
        scores = (view.term_scores @ column_mover(view.terms, self.terms)).toarray()
        return MemberScores(scores, [np.log1p(scores.sum(axis=1))])


def vote(weights: sparse.csr_array, training: TrainingGenes) -> np.ndarray:
    """The weighted share of each gene's voters that have each term; 0 without voters."""
    return ratio(weighted_labels(weights, training.labels), weights.sum(axis=1)[:, None])


def held_out_votes(
    links_of: Callable[[slice], sparse.csr_array],
    count: Callable[[sparse.csr_array, TrainingGenes], MemberScores],
    training: TrainingGenes,
) -> MemberScores:
    """The votes for the first training genes, in which a gene's own group has no say."""
    parts = []
    for rows in chunks(min(len(training), HELD_OUT_GENES), GENES_AT_ONCE):
        links = links_of(rows)
        group_of_gene = np.repeat(training.groups[rows], np.diff(links.indptr))
        links.data[group_of_gene == training.groups[links.indices]] = 0
        parts.append(count(links, training))
    return MemberScores.joined(parts)
