"""Metrics of a ranking. Tied scores count as one step, and a metric that is undefined is NaN."""

import numpy as np


def cuts_at_positives(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each positive's score, rising, with the number of positives and of all cells that score as much.

    Sorting values alone, not their order, makes this quick on millions of cells.
    """
    positives = np.sort(scores[np.asarray(labels, dtype=bool)], axis=None)
    candidates = np.sort(scores[scores >= positives[0]]) if len(positives) else positives
    found = len(positives) - np.searchsorted(positives, positives)
    return positives, found, len(candidates) - np.searchsorted(candidates, positives)


def average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    """Average precision over all cells, as scikit-learn defines it."""
    _, found, called = cuts_at_positives(labels, scores)
    return float(np.mean(found / called)) if len(found) else np.nan


def auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive outscores a negative."""
    labels = np.asarray(labels, dtype=bool)
    positives, negatives = scores[labels], np.sort(scores[~labels])
    if not len(positives) or not len(negatives):
        return np.nan
    beaten = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(beaten.mean() / (2 * len(negatives)))
