"""The members and the stack of one aspect."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import sparse

from genelore.evaluation.folds import random_folds
from genelore.function.ensemble.closest_genes import ClosestGenes
from genelore.function.ensemble.encoders import Views
from genelore.function.ensemble.forest import Forest
from genelore.function.ensemble.members import HELD_OUT_GENES, Member, MemberScores, TrainingGenes
from genelore.function.ensemble.neural import Neural
from genelore.function.ensemble.recalibration import Recalibration
from genelore.function.ensemble.ridge import KernelWeights, Ridge
from genelore.function.ensemble.stack import Stack, StackFeatures
from genelore.function.ensemble.votes import HomologVotes, ReferenceVotes, Votes
from genelore.function.ensemble.weighing import weigh_sources
from genelore.ontology.hierarchy import Hierarchy

PRIOR_SHARE = 0.03
MIN_RELATIVE_GAIN = 0.01
MOST_WITH_RELATIVES = 0.5
SPECIALIST_RIDGES, SPECIALIST_WEIGHT, SPECIALIST_GAIN = 3, 2, 0.05

Fitted = list[tuple[Member, MemberScores]]


@dataclass
class AspectModel:
    """The first `generalists` members read all sources, the rest one each. `gains` say what a source adds."""

    members: list[Member]
    generalists: int
    stack: Stack
    gains: dict[str, float]
    recalibration: Recalibration = field(default_factory=Recalibration)
    predictability: np.ndarray | None = None
    """For each term, the mean held-out score of its genes. Models of format 1 have none."""

    @classmethod
    def fit(
        cls, training: TrainingGenes, hierarchy: Hierarchy, seed: int, pool: Executor
    ) -> tuple[Self, np.ndarray, np.ndarray]:
        """The model, held-out scores of the first training genes, and which of those were held out alone."""
        weights, gains = weigh_sources(training, pool)
        inner = TrainingGenes(training.views, training.labels, held_out_together(training))
        specialists = _specialists(inner, weights, gains, pool)
        general = _generalists(inner, weights, gains, seed, pool)
        fitted = general + [job.result() for job in specialists] + _from_references(inner, hierarchy)
        members, held_out = [member for member, _ in fitted], [scores for _, scores in fitted]

        sample = training.first(HELD_OUT_GENES)
        labels, has_paralog = sample.labels.toarray() > 0, _has_paralog(held_out)
        features = _stack_features(held_out, len(general), _prior_without_own_group(inner), sample.views)
        predictability = _predictability(features.blend, labels)
        features.by_term.append(_predictability_by_other_genes(features.blend, labels, sample.groups, seed))
        halves = random_folds(len(sample), 2, seed, sample.groups)
        stack, scores = Stack.fit(features, labels, halves, seed, pool)
        scores = hierarchy.reconcile(scores)
        recalibration = Recalibration.fit(scores, labels, has_paralog, training.prior)
        scores = hierarchy.cap(recalibration.corrected(scores, has_paralog, training.prior))
        alone = np.bincount(inner.groups)[inner.groups[: len(sample)]] == 1
        return cls(members, len(general), stack, gains, recalibration, predictability), scores, alone

    def scores(self, views: Views, training: TrainingGenes, hierarchy: Hierarchy) -> np.ndarray:
        by_member = [member.scores(views, training) for member in self.members]
        features = _stack_features(by_member, self.generalists, training.prior, views)
        if self.predictability is not None:
            features.by_term.append(np.broadcast_to(self.predictability, features.blend.shape))
        scores = hierarchy.reconcile(self.stack.probabilities(features))
        return hierarchy.cap(self.recalibration.corrected(scores, _has_paralog(by_member), training.prior))


def held_out_together(training: TrainingGenes) -> np.ndarray:
    """The groups that members leave out, numbered from 0.

    A new gene may or may not have an annotated relative, so the stack must meet both kinds. The genes of some
    groups, up to half of all genes, are therefore left out one by one. Only votes show the stack which kind a
    gene is; without any, groups stay whole.
    """
    groups = training.groups
    if all(view.voters is None for view in training.views.values()):
        return groups
    sizes = np.bincount(groups)
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(sizes > 1))
    parted = shuffled[sizes[shuffled].cumsum() <= MOST_WITH_RELATIVES * len(groups)]
    own_group = len(sizes) + np.arange(len(groups))
    return np.unique(np.where(np.isin(groups, parted), own_group, groups), return_inverse=True)[1]


def _has_paralog(scores: list[MemberScores]) -> np.ndarray:
    found = [member.has_paralog for member in scores if member.has_paralog is not None]
    return np.any([np.zeros(len(scores[0].by_term), dtype=bool), *found], axis=0)


def _generalists(
    training: TrainingGenes, weights: KernelWeights, gains: dict[str, float], seed: int, pool: Executor
) -> Fitted:
    ridge = pool.submit(Ridge.fit, training, weights)
    if not (scales := _dense_scales(training, gains)):
        return [ridge.result()]
    forest = pool.submit(Forest.fit, training, list(scales), seed)
    neural = Neural.fit(training, scales, seed, pool)
    return [ridge.result(), forest.result(), neural]


def _specialists(
    training: TrainingGenes, weights: KernelWeights, gains: dict[str, float], pool: Executor
) -> list[Future]:
    """They let the stack trust a source where it is sure, and see where sources agree."""
    voting = {
        name: HomologVotes if view.finds_homologs else Votes
        for name, view in training.views.items()
        if view.voters is not None
    }
    jobs: list[Future] = [pool.submit(votes.fit, training, name) for name, votes in voting.items()]
    if scales := _dense_scales(training, gains):
        jobs.append(pool.submit(ClosestGenes.fit, training, scales))
    best = [name for name, gain in _useful(gains).items() if gain >= SPECIALIST_GAIN][:SPECIALIST_RIDGES]
    if len(best) > 1:
        sample = training.first(HELD_OUT_GENES)
        jobs += [pool.submit(Ridge.fit, sample, {name: SPECIALIST_WEIGHT * weights[name]}) for name in best]
    return jobs


def _from_references(training: TrainingGenes, hierarchy: Hierarchy) -> Fitted:
    sources = [name for name, view in training.views.items() if view.term_scores is not None]
    members = [ReferenceVotes(name, hierarchy.terms) for name in sources]
    return [(member, member.scores(training.first(HELD_OUT_GENES).views, training)) for member in members]


def _dense_scales(training: TrainingGenes, gains: dict[str, float]) -> dict[str, float]:
    """The useful sources that have points, with factors that quieten those that tell little."""
    dense = {name: gains[name] for name in _useful(gains) if training.views[name].points is not None}
    return {name: gain**0.25 for name, gain in _useful(dense).items()}


def _useful(gains: dict[str, float]) -> dict[str, float]:
    """The sources worth reading, best first, with their gains relative to the best."""
    names = sorted(gains, key=lambda name: -gains[name])
    relative = {name: gains[name] / gains[names[0]] if gains[names[0]] else 1 for name in names}
    return {name: gain for name, gain in relative.items() if gain >= MIN_RELATIVE_GAIN}


def _prior_without_own_group(training: TrainingGenes) -> np.ndarray:
    """Term frequencies for each held-out gene. With the gene counted, the stack could read its label."""
    membership = sparse.eye_array(training.groups.max() + 1, dtype=np.float32, format="csr")[training.groups]
    own = training.groups[:HELD_OUT_GENES]
    genes = training.labels.sum(axis=0) - (membership.T @ training.labels)[own].toarray()
    return (genes + 0.5) / (len(training) - membership.sum(axis=0)[own, None] + 1)


def _predictability(blend: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Relatives share some terms, such as a catalytic activity, far more faithfully than others."""
    return (blend.sum(axis=0, where=labels) + 0.3) / (labels.sum(axis=0, dtype=np.float32) + 1.5)


def _predictability_by_other_genes(
    blend: np.ndarray, labels: np.ndarray, groups: np.ndarray, seed: int
) -> np.ndarray:
    """Genes by terms, each gene's from the folds that it is not in."""
    folds, by_others = random_folds(len(groups), 5, seed, groups), np.empty_like(blend)
    for fold in np.unique(folds):
        by_others[folds == fold] = _predictability(blend, labels & (folds != fold)[:, None])
    return by_others


def _stack_features(
    scores: list[MemberScores], generalists: int, prior: np.ndarray, views: Views
) -> StackFeatures:
    by_term = [member.by_term for member in scores]
    blend = (1 - PRIOR_SHARE) * np.mean(by_term[:generalists], axis=0).clip(0, 1) + PRIOR_SHARE * prior
    by_term += [hint for member in scores for hint in member.hints]
    by_gene = [vector for member in scores for vector in member.by_gene]
    by_gene += [view.present for view in views.values()]
    return StackFeatures(
        blend, [np.broadcast_to(prior, blend.shape), *by_term], np.column_stack(by_gene).astype(np.float32)
    )
