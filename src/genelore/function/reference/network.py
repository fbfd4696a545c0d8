"""Networks that read a protein's make-up and its homologs' common terms in all aspects together."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import logit

from genelore.chunks import chunks
from genelore.evaluation.calibration import sigmoid
from genelore.features.sequences import DESCRIPTORS
from genelore.function.ensemble.members import GENES_AT_ONCE
from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries, Voters

MOST_TERMS, FEWEST_PROTEINS = 1500, 8
MARKED_SPECIES, MARK = 25, 3
MAX_Z_SCORE, VOTE_SCALE, FURTHER_SCALE = 5, 2, 0.3
NO_LOG_ODDS = -30  # With this and no label, a cell teaches nothing.
CONFIG = TrainingConfig(
    (256,), epochs=6, max_steps=1000, batch=256, rate=3e-3, decay=5, input_dropout=0.2, dropout=0.5
)


@dataclass
class Networks:
    """Each corrects the first guess for the commonest `terms`, and has not seen one fold of the reference."""

    terms: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    folds: np.ndarray
    perceptrons: list[Perceptron]

    @classmethod
    def fit(cls, reference: Reference, sample: Queries, folds: np.ndarray, seed: int, pool: Executor) -> Self:
        labels = reference.labels[sample.itself]
        proteins = labels.sum(axis=0)
        count = np.clip(np.count_nonzero(proteins >= FEWEST_PROTEINS), 1, MOST_TERMS)
        terms = np.sort(np.argsort(-proteins, kind="stable")[:count])
        deviations = sample.measurements.std(axis=0) + 0.01
        deviations[len(DESCRIPTORS) :] /= FURTHER_SCALE
        networks = cls(terms, sample.measurements.mean(axis=0), deviations, folds, [])
        voters = networks.voters(reference)
        parts = pool.map(
            lambda rows: networks._inputs(voters, sample[rows]), chunks(len(sample), GENES_AT_ONCE)
        )
        inputs, log_odds = map(np.concatenate, zip(*parts, strict=True))
        log_odds[~reference.annotated[sample.itself][:, reference.hierarchy.aspect_of_term[terms]]] = (
            NO_LOG_ODDS
        )
        targets = labels[:, terms].toarray()
        # Each species' curators have their habits. Inputs that name the species soak these up, and are then cut off.
        largest = np.argsort(-np.bincount(sample.taxon), kind="stable")[:MARKED_SPECIES]
        inputs = np.hstack([inputs, (sample.hidden_species[:, None] == largest) * np.float32(MARK)])

        def leave_out(fold: int) -> Perceptron:
            kept = folds[sample.itself] != fold
            perceptron = Perceptron.fit(inputs[kept], targets[kept], log_odds[kept], CONFIG, seed + fold)
            perceptron.weights[0] = perceptron.weights[0][: -len(largest)]
            return perceptron

        networks.perceptrons = list(pool.map(leave_out, range(folds.max() + 1)))
        return networks

    def voters(self, reference: Reference) -> list[Voters]:
        aspects = reference.hierarchy.aspect_of_term[self.terms]
        return [Voters(reference, aspect, self.terms[aspects == aspect]) for aspect in np.unique(aspects)]

    def folds_of(self, queries: Queries) -> np.ndarray:
        """-1 for a protein from outside the reference."""
        return np.where(queries.itself < 0, -1, self.folds[queries.itself])

    def scores(self, voters: list[Voters], queries: Queries) -> np.ndarray:
        """A protein of the reference gets the network that has not seen it, and any other the mean of all."""
        inputs, log_odds = self._inputs(voters, queries)
        is_new = queries.itself < 0
        for fold, perceptron in enumerate(self.perceptrons):
            rows = is_new | (self.folds_of(queries) == fold)
            shares = np.where(is_new[rows], 1 / len(self.perceptrons), 1)
            log_odds[rows] += shares[:, None] * perceptron.correction(inputs[rows])
        return sigmoid(log_odds)

    def _inputs(self, by_aspect: list[Voters], queries: Queries) -> tuple[np.ndarray, np.ndarray]:
        """What the networks read, and the log-odds that they correct."""
        blend, frequencies = np.empty((2, len(queries), len(self.terms)), np.float32)
        for voters in by_aspect:
            columns = np.searchsorted(self.terms, voters.terms)
            frequencies[:, columns] = of_aspect = voters.frequencies(queries)
            blend[:, columns] = voters.blend(voters.hits(queries), of_aspect)
        z_scores = ((queries.measurements - self.means) / self.deviations).clip(-MAX_Z_SCORE, MAX_Z_SCORE)
        best = queries.homologs.strength[:, :1].astype(np.float32)
        parts = [z_scores, np.log1p(best) / 3, VOTE_SCALE * (blend - frequencies)]
        return np.hstack(parts, dtype=np.float32), logit(blend.clip(max=0.99))
