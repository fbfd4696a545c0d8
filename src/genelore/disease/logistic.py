"""Many logistic regressions on the same genes at once, so that each pass over the evidence serves all."""

import numpy as np

from genelore.disease.design import Rows
from genelore.evaluation.calibration import sigmoid

STEPS = 16


def fit_logistics(rows: Rows, towards: np.ndarray, against: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """Columns by models: the weights that minimise log loss + penalty |w|² / 2, by conjugate gradients.

    `towards` and `against` (genes by models) weigh each gene as a positive and as a negative. Together
    they sum to 1 for each model. Intercepts are fitted and dropped, as only the order of genes matters.
    """
    towards, against = (np.ascontiguousarray(side, dtype=np.float32) for side in (towards, against))
    total, penalties = towards + against, penalties.astype(np.float32)
    # Centring on the training genes keeps the intercept from slowing the descent.
    centre = rows.summed(total)
    weights, direction, previous = np.zeros_like(centre), np.zeros_like(centre), np.zeros_like(centre)
    logits = np.zeros_like(total)
    for _ in range(STEPS):
        logits += _best_step(logits, np.ones_like(logits), towards, total, 0, 0)
        errors = total * sigmoid(logits) - towards
        gradient = rows.summed(errors) - centre * errors.sum(axis=0) + penalties * weights
        momentum = _dot(gradient, gradient - previous) / np.maximum(_dot(previous, previous), 1e-20)
        direction, previous = direction * np.maximum(momentum, 0) - gradient, gradient
        change = rows @ direction - _dot(centre, direction)
        pull, stiffness = penalties * _dot(weights, direction), penalties * _dot(direction, direction)
        step = _best_step(logits, change, towards, total, pull, stiffness)
        weights += step * direction
        logits += step * change
    return weights


def _best_step(
    logits: np.ndarray,
    change: np.ndarray,
    towards: np.ndarray,
    total: np.ndarray,
    pull: np.ndarray | float,
    stiffness: np.ndarray | float,
) -> np.ndarray:
    """Newton's step along `change`. Half of Jaakkola's bound on the curvature keeps it from going uphill."""
    chance = sigmoid(logits)
    curvature = np.maximum(chance * (1 - chance), np.abs(chance - 0.5) / (2 * np.abs(logits) + 1e-3))
    slope = _dot(total * chance - towards, change) + pull
    return -slope / np.maximum(_dot(total * curvature * change, change) + stiffness, 1e-20)


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", first, second)
