"""One small network, shared by all terms, that turns the members' scores into a probability."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from genelore.chunks import chunks
from genelore.evaluation.calibration import sigmoid
from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig

SAMPLED_NEGATIVES, SAMPLING_POWER = 250_000, 0.7
CELLS_AT_ONCE = 8000  # fits the processor's cache
LOG_FLOOR, LEAST_GENE_DEVIATION = 0.003, 0.5
ODD_GENES, ODD_SHARE = 10, 0.05
SMALL_SAMPLE = 3000  # cells; with so few the weights decay far faster, or they would fit noise
CONFIG = TrainingConfig((32,), epochs=8, max_steps=3000, batch=1024, rate=0.01, decay=0.05)


@dataclass
class StackFeatures:
    """What is known of some genes. `blend` and each of `by_term` are genes by terms."""

    blend: np.ndarray
    by_term: list[np.ndarray]
    by_gene: np.ndarray

    def without_odd_genes(self) -> Self:
        """Cuts off each gene feature's few most extreme values.

        A network that never met the only gene without a sequence would give it wild scores.
        """
        odd, ordered = min(ODD_GENES, int(ODD_SHARE * len(self.by_gene))), np.sort(self.by_gene, axis=0)
        return replace(self, by_gene=self.by_gene.clip(ordered[odd], ordered[-1 - odd]))

    def of_cells(self, genes: np.ndarray, terms: np.ndarray | slice) -> np.ndarray:
        """A row of features for each cell. Logarithms tell small scores apart."""
        scores = np.array([part[genes, terms] for part in (self.blend, *self.by_term)], dtype=np.float32)
        scores = scores.reshape(len(scores), -1)
        of_genes = np.repeat(self.by_gene[genes].T, scores.shape[1] // len(genes), axis=1)
        return np.vstack([scores, np.log(scores.clip(0, np.inf) + LOG_FLOOR), of_genes]).T


@dataclass
class Stack:
    """Corrects the blend's log-odds. Features are kept within the range that training covered."""

    lowest: np.ndarray
    highest: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    perceptron: Perceptron

    @classmethod
    def fit(
        cls, held_out: StackFeatures, labels: np.ndarray, halves: np.ndarray, seed: int, pool: Executor
    ) -> tuple[Self, np.ndarray]:
        """The mean of a network for each half of the genes, and each gene's probabilities by the other half's.

        They train on every positive and a sample of the negatives, the hard ones first.
        Lowering a cell's log-odds by the log of its chance to be sampled undoes the bias of the sample
        (local case-control sampling, Fithian and Hastie 2014).
        """
        chance = held_out.blend**SAMPLING_POWER
        chance = np.minimum(chance * (SAMPLED_NEGATIVES / chance.sum()), 1)
        cells = np.nonzero(labels | (np.random.default_rng(seed).random(labels.shape, np.float32) < chance))
        features = np.ascontiguousarray(held_out.without_odd_genes().of_cells(*cells))
        means = features.mean(axis=0, dtype=float).astype(np.float32)
        deviations = features.std(axis=0, dtype=float).astype(np.float32) + 0.01
        of_genes = slice(len(deviations) - held_out.by_gene.shape[1], None)
        deviations[of_genes] = np.maximum(deviations[of_genes], LEAST_GENE_DEVIATION)
        log_odds = _log_odds(held_out.blend[cells]) - np.log(chance[cells])
        inputs, targets = (features - means) / deviations, labels[cells][:, None]
        scaling = features.min(axis=0), features.max(axis=0), means, deviations
        unseen = np.empty(labels.shape, dtype=np.float32)

        def fit_half(half: int) -> Perceptron:
            rows = halves[cells[0]] == half
            batch = int(np.clip(rows.sum() // 100, 32, CONFIG.batch))
            config = replace(
                CONFIG, batch=batch, decay=CONFIG.decay + SMALL_SAMPLE / (rows.sum() + SMALL_SAMPLE / 10)
            )
            network = Perceptron.fit(inputs[rows], targets[rows], log_odds[rows, None], config, seed + half)
            others = np.flatnonzero(halves != half)
            unseen[others] = cls(*scaling, network).probabilities(held_out, others)
            return network

        return cls(*scaling, Perceptron.mean_of(list(pool.map(fit_half, (0, 1))))), unseen

    def probabilities(self, known: StackFeatures, genes: np.ndarray | None = None) -> np.ndarray:
        """Of some of the genes, or of all."""
        genes = np.arange(len(known.blend)) if genes is None else genes
        log_odds = _log_odds(known.blend[genes])
        for rows in chunks(len(genes), CELLS_AT_ONCE // log_odds.shape[1] + 1):
            features = known.of_cells(genes[rows], slice(None))
            features.clip(self.lowest, self.highest, out=features)
            features -= self.means
            features /= self.deviations
            log_odds[rows] += self.perceptron.correction(features).reshape(-1, log_odds.shape[1])
        return sigmoid(log_odds)


def _log_odds(scores: np.ndarray) -> np.ndarray:
    scores = scores.clip(0, 0.99)
    return np.log(scores / (1 - scores))
