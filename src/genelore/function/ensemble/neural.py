"""Neural networks over the dense sources. Each leaves out one fold, and new genes get their mean."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import logit

from genelore.evaluation.calibration import sigmoid
from genelore.evaluation.folds import random_folds
from genelore.function.ensemble.encoders import Views
from genelore.function.ensemble.members import HELD_OUT_GENES, Member, MemberScores, TrainingGenes
from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig

FOLDS = 4
MIN_GENES, MAX_TERMS = 8, 800  # rarer terms are left to the other members
CONFIG = TrainingConfig(
    (128, 128), epochs=40, max_steps=600, batch=128, rate=0.02, decay=1, input_dropout=0.3, dropout=0.4
)
FEWEST_STEPS, GENES_PER_STEP = 200, 16


@dataclass
class FoldPerceptron:
    """A term outside `terms` gets its prior."""

    terms: np.ndarray
    log_odds: np.ndarray
    perceptron: Perceptron

    @classmethod
    def fit(cls, inputs: np.ndarray, training: TrainingGenes, seed: int) -> Self:
        genes = training.labels.sum(axis=0)
        terms = np.argsort(-genes, kind="stable")[: min(MAX_TERMS, np.count_nonzero(genes >= MIN_GENES))]
        log_odds, labels = logit(training.prior), training.labels[:, terms].toarray()
        steps = min(max(len(training) // GENES_PER_STEP, FEWEST_STEPS), CONFIG.max_steps)
        config = replace(CONFIG, max_steps=steps)
        return cls(terms, log_odds, Perceptron.fit(inputs, labels, log_odds[terms], config, seed))

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        scores = np.tile(sigmoid(self.log_odds), (len(inputs), 1))
        scores[:, self.terms] = sigmoid(self.log_odds[self.terms] + self.perceptron.correction(inputs))
        return scores


@dataclass
class Neural(Member):
    """`scales` quieten the sources that tell little."""

    scales: dict[str, float]
    networks: list[FoldPerceptron]

    @classmethod
    def fit(
        cls, training: TrainingGenes, scales: dict[str, float], seed: int, pool: Executor
    ) -> tuple[Self, MemberScores]:
        inputs = _inputs(training.views, scales)
        folds = random_folds(len(training), FOLDS, seed, training.groups)
        held_out = np.empty(training.labels[:HELD_OUT_GENES].shape, dtype=np.float32)

        def leave_out(fold: int) -> FoldPerceptron:
            kept, left_out = folds != fold, np.flatnonzero(folds[:HELD_OUT_GENES] == fold)
            labelled = TrainingGenes({}, training.labels[kept], training.groups[kept])
            network = FoldPerceptron.fit(inputs[kept], labelled, seed + fold)
            held_out[left_out] = network.scores(inputs[left_out])
            return network

        networks = list(pool.map(leave_out, range(folds.max() + 1)))
        return cls(scales, networks), MemberScores(held_out)

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        inputs = _inputs(views, self.scales)
        return MemberScores(np.mean([network.scores(inputs) for network in self.networks], axis=0))


def _inputs(views: Views, scales: dict[str, float]) -> np.ndarray:
    return np.hstack([views[name].inputs * np.float32(scale) for name, scale in scales.items()])
