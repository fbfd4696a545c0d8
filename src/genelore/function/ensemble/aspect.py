"""The members and the stack of one aspect."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from genelore.evaluation.folds import random_folds
from genelore.function.ensemble import neural, ridge
from genelore.function.ensemble.forest import Forest
from genelore.function.ensemble.members import Member, Training, chunks
from genelore.function.ensemble.sources import Views, select
from genelore.function.ensemble.stack import Opinions, Stack
from genelore.function.ensemble.votes import Votes
from genelore.function.ensemble.weighing import weigh_sources

STACK_GENES = 4000
PRIOR_SHARE = 0.03
MIN_RELATIVE_GAIN = 0.01


@dataclass
class AspectModel:
    """`gains` say how much each source helps."""

    members: list[Member]
    stack: Stack
    gains: dict[str, float]

    @classmethod
    def fit(cls, training: Training, seed: int, pool: Executor) -> tuple[Self, np.ndarray]:
        """The model, and held-out scores of the first training genes."""
        weights, gains = weigh_sources(training)
        members = _fit_members(training, weights, gains, seed, pool)
        rows = np.arange(min(len(training), STACK_GENES))

        def ask(member: Member) -> list[np.ndarray]:
            parts = [member.held_out(chunk, training) for chunk in chunks(len(rows))]
            return [np.vstack(opinion) for opinion in zip(*parts, strict=True)]

        opinions = _gather(
            members,
            list(pool.map(ask, members)),
            _prior_without(rows, training),
            select(training.views, rows),
        )
        stack = Stack.fit(opinions, training.labels[rows].toarray() > 0, seed)
        return cls(members, stack, gains), stack.probabilities(opinions)

    def scores(self, views: Views, training: Training) -> np.ndarray:
        answers = [member.opinions(views, training) for member in self.members]
        return self.stack.probabilities(_gather(self.members, answers, training.prior, views))


def _fit_members(
    training: Training, weights: ridge.Weights, gains: dict[str, float], seed: int, pool: Executor
) -> list[Member]:
    jobs: list[Future] = [pool.submit(ridge.Ridge.fit, training, weights)]
    members: list[Member] = [Votes(name) for name, view in training.views.items() if view.voters is not None]
    dense = {name: gains[name] + 1e-9 for name, view in training.views.items() if view.points is not None}
    relative = {name: gain / max(dense.values()) for name, gain in dense.items()}
    if scales := {name: gain**0.25 for name, gain in relative.items() if gain >= MIN_RELATIVE_GAIN}:
        jobs.append(pool.submit(Forest.fit, training, list(scales), seed))
        folds = random_folds(len(training), neural.FOLDS, seed, training.groups)
        networks = pool.map(
            lambda fold: neural.FoldNetwork.fit(training[folds != fold], scales, seed + fold),
            range(folds.max() + 1),
        )
        members.append(neural.Neural(list(networks), folds))
    return [*(job.result() for job in jobs), *members]


def _prior_without(rows: np.ndarray, training: Training) -> np.ndarray:
    """Term frequencies outside each gene's group. With the gene counted, the stack could read its label."""
    membership = sparse.eye_array(training.groups.max() + 1, dtype=np.float32, format="csr")[training.groups]
    mates = membership[rows] @ membership.T
    genes = training.labels.sum(axis=0, dtype=np.float32) - (mates @ training.labels).toarray()
    return (genes + 0.5) / (len(training) - mates.sum(axis=1)[:, None] + 1)


def _gather(
    members: list[Member], answers: list[list[np.ndarray]], prior: np.ndarray, views: Views
) -> Opinions:
    pairs = list(zip(members, answers, strict=True))
    learned = np.mean([answer[0] for member, answer in pairs if not isinstance(member, Votes)], axis=0)
    blend = (1 - PRIOR_SHARE) * learned.clip(0, 1) + PRIOR_SHARE * prior
    by_gene = [
        *(part for answer in answers for part in answer[1:]),
        *(view.present for view in views.values()),
        np.log(blend.sum(axis=1)),
        np.log(abs(blend - prior).sum(axis=1) + 0.01),
        blend.max(axis=1),
    ]
    by_term = [np.broadcast_to(prior, blend.shape), *(answer[0] for answer in answers)]
    return Opinions(blend, by_term, np.column_stack(by_gene).astype(np.float32))
