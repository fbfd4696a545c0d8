"""Many logistic regressions on the same genes at once, so that each pass over the evidence serves all."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import logit

from genelore.disease.design import Design
from genelore.disease.design_matrix import DesignMatrix
from genelore.evaluation.calibration import sigmoid

STEPS = 6
TYPICAL_CURVATURE = 0.015  # of the log loss at a gene, once most are told apart


class Contrast(NamedTuple):
    """What one regression learns: each gene's weight as a positive and as a negative, which sum to 1 in all."""

    positive_weight: np.ndarray
    negative_weight: np.ndarray
    penalty: float

    @classmethod
    def between(
        cls, positives: np.ndarray, negatives: np.ndarray, penalty: float, positive_share: float = 0.2
    ) -> Self:
        """From masks or weights on any scale. With either side empty there is nothing to learn."""
        if not (positives.any() and negatives.any()):
            return cls(np.zeros(len(positives)), np.zeros(len(positives)), penalty)
        positive_weight = positive_share * positives / positives.sum()
        negative_weight = (1 - positive_share) * negatives / negatives.sum()
        return cls(positive_weight, negative_weight, penalty)


def fit_logistics(
    design: Design, matrix: DesignMatrix, contrasts: Sequence[Contrast], steps: int = STEPS
) -> np.ndarray:
    """Columns by contrasts: the weights that minimise log loss + penalty |w|² / 2, by conjugate gradients.

    `matrix` holds some genes of the `design`. Intercepts are fitted and dropped, as only the order of genes matters.
    """
    positive_weight = np.column_stack([each.positive_weight for each in contrasts]).astype(np.float32)
    negative_weight = np.column_stack([each.negative_weight for each in contrasts]).astype(np.float32)
    penalties = np.array([each.penalty for each in contrasts], dtype=np.float32)
    gene_weight = positive_weight + negative_weight
    # The loss is far steeper along the design's main directions. Damping them halves the steps that it takes.
    steepness = TYPICAL_CURVATURE * design.variances[:, None] + penalties
    damping = (1 - steepness.min(axis=0) / steepness).astype(np.float32)
    weights = np.zeros((len(design.columns), len(contrasts)), np.float32)
    logits = np.zeros_like(gene_weight) + logit(positive_weight.sum(axis=0).clip(0.01, 0.99))
    direction, last_gradient = np.zeros_like(weights), np.zeros_like(weights)
    last_slope = np.full(len(contrasts), np.inf, np.float32)
    for _ in range(steps):
        logits += _intercept_step(logits, positive_weight, gene_weight)
        # Centring the errors, and below the change, keeps the intercept from slowing the descent.
        errors = gene_weight * sigmoid(logits) - positive_weight
        gradient = matrix.weighted_sums(errors - gene_weight * errors.sum(axis=0)) + penalties * weights
        damped = gradient - design.directions @ (damping * (design.directions.T @ gradient))

        # Polak and Ribière's direction, which starts afresh when the momentum turns negative.
        slope = _dot(damped, gradient)
        momentum = (slope - _dot(damped, last_gradient)) / np.maximum(last_slope, 1e-20)
        direction = direction * np.maximum(momentum, 0) - damped
        last_gradient, last_slope = gradient, slope

        change = _centred_scores(matrix, direction, gene_weight)
        penalty_slope = penalties * _dot(weights, direction)
        penalty_curvature = penalties * _dot(direction, direction)
        length = _newton_step(logits, change, positive_weight, gene_weight, penalty_slope, penalty_curvature)
        weights += length * direction
        logits += length * change
    return weights


def _centred_scores(matrix: DesignMatrix, weights: np.ndarray, gene_weight: np.ndarray) -> np.ndarray:
    scores = matrix @ weights
    return scores - _dot(gene_weight, scores)


def _intercept_step(logits: np.ndarray, positive_weight: np.ndarray, gene_weight: np.ndarray) -> np.ndarray:
    return _newton_step(logits, np.ones_like(logits), positive_weight, gene_weight, 0, 0)


def _newton_step(
    logits: np.ndarray,
    change: np.ndarray,
    positive_weight: np.ndarray,
    gene_weight: np.ndarray,
    penalty_slope: np.ndarray | float,
    penalty_curvature: np.ndarray | float,
) -> np.ndarray:
    """How far to move the logits along `change`. Half of Jaakkola's bound keeps the step from going uphill."""
    chance = sigmoid(logits)
    half_bound = np.abs(chance - 0.5) / (2 * np.abs(logits) + 1e-3)
    gene_curvature = np.maximum(chance * (1 - chance), half_bound)
    slope = _dot(gene_weight * chance - positive_weight, change) + penalty_slope
    curvature = _dot(gene_weight * gene_curvature * change, change) + penalty_curvature
    return -slope / np.maximum(curvature, 1e-20)


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The dot product of each column with its counterpart."""
    return np.einsum("ij,ij->j", first, second)
