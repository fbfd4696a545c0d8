"""Metrics of a ranking. Tied scores count as one step, and a metric that is undefined is NaN."""

from collections.abc import Iterable

import numpy as np


def cuts_at_positives(
    positives: np.ndarray, chunks: Iterable[np.ndarray]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The positives' scores, rising, with the number of positives and of all cells that score as much.

    `chunks` hold the scores of all cells. Sorting values alone, not their order, is quick on millions.
    """
    positives, called = np.sort(positives), np.zeros(len(positives), dtype=int)
    if not len(positives):
        return positives, called, called
    for scores in chunks:
        candidates = np.sort(scores[scores >= positives[0]])
        called += len(candidates) - np.searchsorted(candidates, positives)
    return positives, len(positives) - np.searchsorted(positives, positives), called


def average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    """Average precision over all cells, as scikit-learn defines it."""
    return average_precision_among(scores[np.asarray(labels, dtype=bool)], [scores])


def average_precision_among(positives: np.ndarray, chunks: Iterable[np.ndarray]) -> float:
    _, found, called = cuts_at_positives(positives, chunks)
    return float(np.mean(found / called)) if len(found) else np.nan


def auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive outscores a negative."""
    labels = np.asarray(labels, dtype=bool)
    positives, negatives = scores[labels], np.sort(scores[~labels])
    if not len(positives) or not len(negatives):
        return np.nan
    beaten = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(beaten.mean() / (2 * len(negatives)))
