"""Neural networks over all dense sources. Each leaves out one fold, and new genes get their mean."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from genelore.function.ensemble.members import Training
from genelore.function.ensemble.perceptron import Perceptron, Recipe, sigmoid
from genelore.function.ensemble.sources import Views, select

FOLDS = 5
MIN_GENES, MAX_TERMS = 8, 800  # rarer terms cost time and gain nothing here
RECIPE = Recipe(
    (256, 256), epochs=40, max_steps=700, batch=128, rate=6e-3, decay=1, input_dropout=0.3, dropout=0.4
)


@dataclass
class FoldNetwork:
    """`scales` quieten the sources that tell little. A term outside `terms` gets its prior."""

    scales: dict[str, float]
    terms: np.ndarray
    log_odds: np.ndarray
    perceptron: Perceptron

    @classmethod
    def fit(cls, training: Training, scales: dict[str, float], seed: int) -> "FoldNetwork":
        genes = training.labels.sum(axis=0)
        terms = np.argsort(-genes, kind="stable")[: min(MAX_TERMS, np.count_nonzero(genes >= MIN_GENES))]
        log_odds, labels = logit(training.prior), training.labels[:, terms].toarray()
        perceptron = Perceptron.fit(_inputs(training.views, scales), labels, log_odds[terms], RECIPE, seed)
        return cls(scales, terms, log_odds, perceptron)

    def scores(self, views: Views) -> np.ndarray:
        correction = self.perceptron.correction(_inputs(views, self.scales))
        scores = np.tile(sigmoid(self.log_odds), (len(correction), 1))
        scores[:, self.terms] = sigmoid(self.log_odds[self.terms] + correction)
        return scores


@dataclass
class Neural:
    networks: list[FoldNetwork]
    folds: np.ndarray

    def opinions(self, views: Views, training: Training) -> list[np.ndarray]:
        return [np.mean([network.scores(views) for network in self.networks], axis=0)]

    def held_out(self, rows: np.ndarray, training: Training) -> list[np.ndarray]:
        scores = np.empty((len(rows), training.labels.shape[1]), dtype=np.float32)
        for fold, network in enumerate(self.networks):
            left_out = self.folds[rows] == fold
            scores[left_out] = network.scores(select(training.views, rows[left_out]))
        return [scores]


def _inputs(views: Views, scales: dict[str, float]) -> np.ndarray:
    return np.hstack([views[name].inputs * np.float32(scale) for name, scale in scales.items()])
