"""A vote of the training genes that are closest in the dense sources together."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from genelore.chunks import chunks
from genelore.function.ensemble.encoders import Views
from genelore.function.ensemble.members import (
    GENES_AT_ONCE,
    HELD_OUT_GENES,
    REBUILT,
    Member,
    MemberScores,
    TrainingGenes,
)
from genelore.function.ensemble.votes import vote
from genelore.matrices import rows_of_cells, strongest_links

MAX_GENES, VOTERS = 12_000, 60
DIRECTIONS, WHITENING = 64, 0.25
HUB_NEIGHBOURS, HUB_PENALTY = 10, 0.5
TEMPERATURE = 0.07  # a voter whose cosine is lower by this much counts for 1/e
NEVER = -9  # below any penalised cosine


@dataclass
class ClosestGenes(Member):
    """Closeness is the cosine, after the leading `directions`, such as a general stress response, are shrunk.

    A gene that is close to many is a poor witness, and pays for its `hubness` (Conneau et al. 2018, eq. 6).
    """

    scales: dict[str, float]
    directions: np.ndarray
    shrinkage: np.ndarray
    hubness: np.ndarray
    training_points: Any = field(default=None, metadata=REBUILT)

    @classmethod
    def fit(cls, training: TrainingGenes, scales: dict[str, float]) -> tuple[Self, MemberScores]:
        training = training.first(MAX_GENES)
        joined = _joined_points(training.views, scales)
        _, lengths, directions = randomized_svd(joined, DIRECTIONS, n_iter=2, random_state=0)
        mean_square = np.square(joined).sum() / joined.shape[1] or 1
        shrinkage = 1 - (1 + lengths**2 / mean_square) ** -WHITENING
        member = cls(scales, directions, shrinkage, np.zeros(len(training), np.float32))
        member.rebuild(training)
        points = member.training_points
        for rows in chunks(len(training), GENES_AT_ONCE):
            # The first is the gene itself.
            _, cosines = strongest_links(points[rows] @ points.T, HUB_NEIGHBOURS + 1)
            member.hubness[rows] = cosines[:, 1:].mean(axis=1)
        held_out = []
        for rows in chunks(min(len(training), HELD_OUT_GENES), GENES_AT_ONCE):
            cosines = points[rows] @ points.T
            cosines[training.groups[rows, None] == training.groups] = NEVER
            held_out.append(member._count(cosines, training))
        return member, MemberScores.joined(held_out)

    def rebuild(self, training: TrainingGenes) -> None:
        if self.training_points is None:
            self.training_points = self._unit_points(training.first(len(self.hubness)).views)

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        cosines = self._unit_points(views) @ self.training_points.T
        return self._count(cosines, training.first(len(self.hubness)))

    def _unit_points(self, views: Views) -> np.ndarray:
        points = _joined_points(views, self.scales)
        return normalize(points - (points @ self.directions.T * self.shrinkage) @ self.directions)

    def _count(self, cosines: np.ndarray, training: TrainingGenes) -> MemberScores:
        """Also says how close the best voter is, and how many others count."""
        voters, closeness = strongest_links(cosines - HUB_PENALTY * self.hubness, min(VOTERS, len(training)))
        weights = np.exp((closeness - closeness[:, :1]) / TEMPERATURE)
        votes = vote(rows_of_cells(voters, weights, len(training)), training)
        best_cosine = cosines[np.arange(len(voters)), voters[:, 0]]
        return MemberScores(votes, [np.log(1.01 - best_cosine), np.log(weights.sum(axis=1))])


def _joined_points(views: Views, scales: dict[str, float]) -> np.ndarray:
    """A source with more columns counts for more, but far less than in proportion."""
    points = {name: views[name].points for name in scales}
    return np.hstack(
        [part * np.float32(scales[name] / part.shape[1] ** 0.25) for name, part in points.items()]
    )
