"""One small network, shared by all terms, that turns the members' scores into a probability."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genelore.evaluation.calibration import sigmoid
from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig

SAMPLED_NEGATIVES, SAMPLING_POWER = 250_000, 0.7
CELLS_AT_ONCE = 8000  # fits the processor's cache
LOG_FLOOR = 0.003


@dataclass
class StackFeatures:
    """What is known of some genes. `blend` and each of `by_term` are genes by terms."""

    blend: np.ndarray
    by_term: list[np.ndarray]
    by_gene: np.ndarray

    def of_cells(self, genes: np.ndarray, terms: np.ndarray | slice) -> np.ndarray:
        """A row of features for each cell. Logarithms tell small scores apart."""
        scores = np.array([part[genes, terms] for part in (self.blend, *self.by_term)], dtype=np.float32)
        scores = scores.reshape(len(scores), -1)
        of_genes = np.repeat(self.by_gene[genes].T, scores.shape[1] // len(genes), axis=1)
        return np.vstack([scores, np.log(np.maximum(scores, 0) + LOG_FLOOR), of_genes]).T


@dataclass
class Stack:
    """Corrects the blend's log-odds. Features are kept within the range that training covered."""

    lowest: np.ndarray
    highest: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    perceptron: Perceptron

    @classmethod
    def fit(cls, held_out: StackFeatures, labels: np.ndarray, seed: int) -> Self:
        """Trains on every positive and a sample of the negatives, the hard ones first.

        Lowering a cell's log-odds by the log of its chance to be sampled undoes the bias of the sample
        (local case-control sampling, Fithian and Hastie 2014).
        """
        chance = held_out.blend**SAMPLING_POWER
        chance = np.minimum(chance * (SAMPLED_NEGATIVES / chance.sum()), 1)
        cells = np.nonzero(labels | (np.random.default_rng(seed).random(labels.shape, np.float32) < chance))
        features = np.ascontiguousarray(held_out.of_cells(*cells))
        means = features.mean(axis=0, dtype=float).astype(np.float32)
        deviations = features.std(axis=0, dtype=float).astype(np.float32) + 0.01
        log_odds = _log_odds(held_out.blend[cells]) - np.log(chance[cells])
        batch = int(np.clip(len(features) // 100, 32, 1024))
        config = TrainingConfig((32,), epochs=8, max_steps=3000, batch=batch, rate=0.01, decay=0.3)
        perceptron = Perceptron.fit(
            (features - means) / deviations, labels[cells][:, None], log_odds[:, None], config, seed
        )
        return cls(features.min(axis=0), features.max(axis=0), means, deviations, perceptron)

    def probabilities(self, known: StackFeatures) -> np.ndarray:
        log_odds = _log_odds(known.blend)
        chunks = min(len(log_odds), log_odds.size // CELLS_AT_ONCE + 1)
        for genes in np.array_split(np.arange(len(log_odds)), chunks):
            features = known.of_cells(genes, slice(None)).clip(self.lowest, self.highest)
            features -= self.means
            features /= self.deviations
            log_odds[genes] += self.perceptron.correction(features).reshape(len(genes), -1)
        return sigmoid(log_odds)


def _log_odds(scores: np.ndarray) -> np.ndarray:
    scores = np.minimum(scores, 0.99)
    return np.log(scores / (1 - scores))
