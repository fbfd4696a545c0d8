"""Per-gene counts of predictions at every threshold, from one pass over the scores."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from genelore.portions import portions

GENES_AT_ONCE = 512


@dataclass(frozen=True)
class ThresholdCounts:
    """`called` and `correct` are genes by thresholds; `true` has a value per gene."""

    called: np.ndarray
    correct: np.ndarray
    true: np.ndarray

    @classmethod
    def joined(cls, parts: Iterable["ThresholdCounts"]) -> "ThresholdCounts":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def count_at_thresholds(
    labels: np.ndarray, scores: np.ndarray, thresholds: np.ndarray, term_weights: np.ndarray | None = None
) -> ThresholdCounts:
    """Count, or weigh, each gene's terms that score at least each of the rising `thresholds`."""
    weights = np.ones(labels.shape[1]) if term_weights is None else term_weights
    parts = portions(len(labels), GENES_AT_ONCE)
    return ThresholdCounts.joined(
        _count(labels[genes], scores[genes], thresholds, weights) for genes in parts
    )


def _count(
    labels: np.ndarray, scores: np.ndarray, thresholds: np.ndarray, weights: np.ndarray
) -> ThresholdCounts:
    def counted(cells: np.ndarray) -> np.ndarray:
        starts = np.repeat(np.arange(len(cells)) * len(thresholds), cells.sum(axis=1))
        highest_passed = np.searchsorted(thresholds, scores[cells], "right") - 1
        cell_weights = np.broadcast_to(weights, cells.shape)[cells]
        bins = np.bincount(starts + highest_passed, cell_weights, len(cells) * len(thresholds))
        return bins.reshape(-1, len(thresholds))[:, ::-1].cumsum(axis=1)[:, ::-1]

    passing = scores >= thresholds[0]
    return ThresholdCounts(counted(passing), counted(passing & labels), labels @ weights)
