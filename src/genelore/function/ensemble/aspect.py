"""The members and the stack of one aspect."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.function.ensemble.encoders import Views
from genelore.function.ensemble.forest import Forest
from genelore.function.ensemble.members import HELD_OUT_GENES, Member, MemberScores, TrainingGenes
from genelore.function.ensemble.neural import Neural
from genelore.function.ensemble.ridge import KernelWeights, Ridge
from genelore.function.ensemble.stack import Stack, StackFeatures
from genelore.function.ensemble.votes import Votes
from genelore.function.ensemble.weighing import weigh_sources

PRIOR_SHARE = 0.03
MIN_RELATIVE_GAIN = 0.01
SPECIALIST_RIDGES, SPECIALIST_WEIGHT = 3, 2

Fitted = list[tuple[Member, MemberScores]]


@dataclass
class AspectModel:
    """The first `generalists` members read all sources, the rest one each. `gains` say what a source adds."""

    members: list[Member]
    generalists: int
    stack: Stack
    gains: dict[str, float]

    @classmethod
    def fit(cls, training: TrainingGenes, seed: int, pool: Executor) -> tuple[Self, np.ndarray]:
        """The model, and held-out scores of the first training genes."""
        weights, gains = weigh_sources(training)
        specialists = _specialists(training, weights, gains, pool)
        general = _generalists(training, weights, gains, seed, pool)
        fitted = general + [job.result() for job in specialists]
        members, held_out = [member for member, _ in fitted], [scores for _, scores in fitted]
        sample = training.first(HELD_OUT_GENES)
        features = _stack_features(held_out, len(general), _prior_without_own_group(training), sample.views)
        stack = Stack.fit(features, sample.labels.toarray() > 0, seed)
        return cls(members, len(general), stack, gains), stack.probabilities(features)

    def scores(self, views: Views, training: TrainingGenes) -> np.ndarray:
        scores = [member.scores(views, training) for member in self.members]
        return self.stack.probabilities(_stack_features(scores, self.generalists, training.prior, views))


def _generalists(
    training: TrainingGenes, weights: KernelWeights, gains: dict[str, float], seed: int, pool: Executor
) -> Fitted:
    ridge = pool.submit(Ridge.fit, training, weights)
    has_points = [name for name in _useful(gains) if training.views[name].points is not None]
    dense = _useful({name: gains[name] for name in has_points})
    if not dense:
        return [ridge.result()]
    forest = pool.submit(Forest.fit, training, list(dense), seed)
    neural = Neural.fit(training, {name: gain**0.25 for name, gain in dense.items()}, seed, pool)
    return [ridge.result(), forest.result(), neural]


def _specialists(
    training: TrainingGenes, weights: KernelWeights, gains: dict[str, float], pool: Executor
) -> list[Future]:
    """They let the stack trust a source where it is sure, and see where sources agree."""
    voting = [name for name, view in training.views.items() if view.voters is not None]
    jobs: list[Future] = [pool.submit(Votes.fit, training, name) for name in voting]
    best = list(_useful(gains))[:SPECIALIST_RIDGES]
    if len(best) > 1:
        sample = training.first(HELD_OUT_GENES)
        jobs += [pool.submit(Ridge.fit, sample, {name: SPECIALIST_WEIGHT * weights[name]}) for name in best]
    return jobs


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


def _stack_features(
    scores: list[MemberScores], generalists: int, prior: np.ndarray, views: Views
) -> StackFeatures:
    by_term = [member.by_term for member in scores]
    blend = (1 - PRIOR_SHARE) * np.mean(by_term[:generalists], axis=0).clip(0, 1) + PRIOR_SHARE * prior
    by_gene = [vector for member in scores for vector in member.by_gene]
    by_gene += [view.present for view in views.values()]
    return StackFeatures(
        blend, [np.broadcast_to(prior, blend.shape), *by_term], np.column_stack(by_gene).astype(np.float32)
    )
