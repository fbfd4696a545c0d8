"""A multilayer perceptron with logistic outputs, trained by AdamW (Loshchilov and Hutter 2019)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from genelore.evaluation.calibration import sigmoid

MOMENTUM, SQUARES_MOMENTUM, WARM_UP_SHARE = 0.9, 0.99, 0.2


@dataclass(frozen=True)
class TrainingConfig:
    hidden: tuple[int, ...]
    epochs: int
    max_steps: int
    batch: int
    rate: float
    decay: float
    input_dropout: float = 0
    dropout: float = 0


@dataclass
class Perceptron:
    """Gives a correction to log-odds that the caller already has, and starts from no correction."""

    weights: list[np.ndarray]
    biases: list[np.ndarray]

    @classmethod
    def fit(
        cls, inputs: np.ndarray, labels: np.ndarray, log_odds: np.ndarray, config: TrainingConfig, seed: int
    ) -> Self:
        """`log_odds` has the shape of `labels`, or is one row for all."""
        random = np.random.default_rng(seed)
        shapes = list(pairwise([inputs.shape[1], *config.hidden, labels.shape[1]]))
        weights = [random.standard_normal(shape, np.float32) * (0.6 / shape[0] ** 0.5) for shape in shapes]
        weights[-1] *= 0.1
        # All parameters are views of one vector, so that a step updates them at once.
        parts = weights + [np.zeros(width, np.float32) for _, width in shapes]
        parameters = np.concatenate(parts, axis=None)
        ends = np.cumsum([part.size for part in parts])
        views = [
            parameters[end - part.size : end].reshape(part.shape)
            for part, end in zip(parts, ends, strict=True)
        ]
        network = cls(views[: len(shapes)], views[len(shapes) :])
        all_weights = parameters[: ends[len(shapes) - 1]]
        mean, squares = np.zeros_like(parameters), np.zeros_like(parameters)
        log_odds = np.broadcast_to(log_odds.astype(np.float32), labels.shape)
        batches = _batches(len(inputs), config, random)
        for step, rows in enumerate(batches, start=1):
            done = step / (len(batches) + 1)
            rate = config.rate * min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE))
            gradient = network._gradient(
                inputs.take(rows, axis=0), labels[rows], log_odds[rows], config, random
            )
            all_weights *= 1 - rate * config.decay
            parameters -= _adam_step(gradient, mean, squares, rate, step)
        return network

    @classmethod
    def mean_of(cls, networks: list["Perceptron"]) -> Self:
        """One wider network whose correction is the mean of theirs. They must have one hidden layer."""
        hidden = np.hstack([network.weights[0] for network in networks])
        hidden_biases = np.hstack([network.biases[0] for network in networks])
        output = np.vstack([network.weights[1] for network in networks]) / len(networks)
        output_biases = np.mean([network.biases[1] for network in networks], axis=0)
        return cls([hidden, output], [hidden_biases, output_biases])

    def correction(self, inputs: np.ndarray) -> np.ndarray:
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            inputs = _rectified(inputs, weights, biases)
        return inputs @ self.weights[-1] + self.biases[-1]

    def _gradient(
        self,
        inputs: np.ndarray,
        labels: np.ndarray,
        log_odds: np.ndarray,
        config: TrainingConfig,
        random: np.random.Generator,
    ) -> np.ndarray:
        """Of the mean cross-entropy, for the weights and then the biases."""
        layers = [_drop(inputs, config.input_dropout, random)]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            layers.append(_drop(_rectified(layers[-1], weights, biases), config.dropout, random))
        errors = [sigmoid(layers[-1] @ self.weights[-1] + self.biases[-1] + log_odds) - labels]
        for weights, layer in zip(self.weights[:0:-1], layers[:0:-1], strict=True):
            errors.insert(0, np.dot(errors[0], weights.T))  # for a single output, `@` does not use BLAS
            errors[0] *= layer > 0
            errors[0] *= 1 / (1 - config.dropout)
        of_weights = [layer.T @ error for layer, error in zip(layers, errors, strict=True)]
        ones = np.ones(len(inputs), np.float32)
        return np.concatenate(of_weights + [ones @ error for error in errors], axis=None) / len(inputs)


def _rectified(inputs: np.ndarray, weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    layer = inputs @ weights
    layer += biases
    return layer.clip(0, np.inf, out=layer)  # four times as fast as `maximum`


def _batches(count: int, config: TrainingConfig, random: np.random.Generator) -> list[np.ndarray]:
    per_epoch = -(-count // config.batch)
    epochs = min(config.epochs, -(-config.max_steps // per_epoch))
    return [rows for _ in range(epochs) for rows in np.array_split(random.permutation(count), per_epoch)]


def _drop(values: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """Overwrites the values."""
    if share:
        values *= random.random(values.shape, np.float32) >= share
        values *= 1 / (1 - share)
    return values


def _adam_step(
    gradient: np.ndarray, mean: np.ndarray, squares: np.ndarray, rate: float, step: int
) -> np.ndarray:
    """Updates the running sums in place and reuses the gradient's memory, which halves the time."""
    mean *= MOMENTUM
    mean += gradient
    squares *= SQUARES_MOMENTUM
    squares += np.square(gradient, out=gradient)
    change = np.sqrt(squares, out=gradient)
    change += 1e-6
    np.divide(mean, change, out=change)
    # Turns the two sums into unbiased means.
    change *= (
        rate
        * (1 - MOMENTUM)
        / (1 - MOMENTUM**step)
        * ((1 - SQUARES_MOMENTUM**step) / (1 - SQUARES_MOMENTUM)) ** 0.5
    )
    return change
