"""Turning margins into probabilities, and checking that probabilities mean what they say."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

CONFIDENT = 0.1
RARE = 0.02  # a rare term has under this share of the annotated genes
TOLERANCE, FEWEST_IN_BAND = 0.07, 50  # scores count as probabilities if every band this full is this close


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    """Several times faster than SciPy's `expit` in single precision."""
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def fit_platt(margins: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Platt's sigmoid on smoothed targets (Feng et al. 2017, eq. 1-4): p = expit(slope * margin + offset)."""
    positives, negatives = np.count_nonzero(labels), len(labels) - np.count_nonzero(labels)
    targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.column_stack([margins, np.ones(len(margins))])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = design @ weights
        return np.sum(np.logaddexp(0, logits) - targets * logits), (expit(logits) - targets) @ design

    start = [0.0, np.log((positives + 1) / (negatives + 1))]
    slope, offset = minimize(loss_and_gradient, start, jac=True, method="BFGS").x
    return float(slope), float(offset)


def score_band(scores: pd.Series) -> pd.Series:
    """Bands are 0.1 wide, and numbered from 0."""
    return (scores * 10).clip(upper=9).astype(int)


def calibration_table(labels: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    """For scores over 0.1, in bins 0.1 wide: the mean score, the share that was right, and the count."""
    confident = scores > CONFIDENT
    cells = pd.DataFrame({"score": scores[confident].astype(float), "observed": labels[confident]})
    bins = cells.groupby(score_band(cells["score"]))
    return bins.mean().assign(predictions=bins.size()).reset_index(drop=True)


def calibration_error(table: pd.DataFrame) -> float:
    """The expected calibration error of a `calibration_table`."""
    if table.empty:
        return np.nan
    return float(np.average((table["score"] - table["observed"]).abs(), weights=table["predictions"]))
