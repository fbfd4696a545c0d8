"""Per-gene counts of predictions at every threshold, from one pass over the scores."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from genelore.chunks import chunks

GENES_AT_ONCE = 128
STEPS = 4096  # a power of two, so that multiplying by it is exact


class ThresholdCounts(NamedTuple):
    """`called` and `correct` are genes by thresholds; `true` has a value per gene."""

    called: np.ndarray
    correct: np.ndarray
    true: np.ndarray


def count_at_thresholds(
    parts: Iterable[tuple[np.ndarray, np.ndarray]], thresholds: np.ndarray, term_weights: list[np.ndarray]
) -> list[ThresholdCounts]:
    """Weigh each gene's terms that score at least each of the rising `thresholds`, once for each set of weights.

    `parts` are the labels and scores of some genes at a time.
    """
    counted = [
        _count(labels[genes].astype(bool, copy=False), scores[genes], thresholds, term_weights)
        for labels, scores in parts
        for genes in chunks(len(labels), GENES_AT_ONCE)
    ]
    return [_joined([chunk[weighting] for chunk in counted]) for weighting in range(len(term_weights))]


def _joined(parts: list[ThresholdCounts]) -> ThresholdCounts:
    return ThresholdCounts(
        np.concatenate([part.called for part in parts]),
        np.concatenate([part.correct for part in parts]),
        np.concatenate([part.true for part in parts]),
    )


def _count(
    labels: np.ndarray, scores: np.ndarray, thresholds: np.ndarray, term_weights: list[np.ndarray]
) -> list[ThresholdCounts]:
    def by_threshold(bins: np.ndarray, weights: np.ndarray) -> np.ndarray:
        totals = np.bincount(bins, weights, len(labels) * len(thresholds)).reshape(-1, len(thresholds))
        return totals[:, ::-1].cumsum(axis=1)[:, ::-1]

    cells = np.flatnonzero(scores >= thresholds[0])
    genes = cells // labels.shape[1]
    terms, is_right = cells - genes * labels.shape[1], labels.ravel()[cells]
    bins = genes * len(thresholds) + _thresholds_reached(thresholds, scores.ravel()[cells]) - 1
    true_genes, true_terms = np.divmod(np.flatnonzero(labels), labels.shape[1])
    return [
        ThresholdCounts(
            by_threshold(bins, weights[terms]),
            by_threshold(bins[is_right], weights[terms[is_right]]),
            np.bincount(true_genes, weights[true_terms], len(labels)),
        )
        for weights in term_weights
    ]


def _thresholds_reached(thresholds: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A table of small steps settles nearly all scores, several times faster than a search."""
    edges = np.concatenate([[-np.inf], np.arange(1, STEPS) / STEPS, [np.inf]])
    at_edges = np.searchsorted(thresholds, edges, "right")
    by_step = np.where(np.diff(at_edges) == 0, at_edges[:-1], -1)
    reached = by_step[(scores * STEPS).clip(0, STEPS - 1).astype(int)]
    unsettled = np.flatnonzero(reached < 0)
    reached[unsettled] = np.searchsorted(thresholds, scores[unsettled], "right")
    return reached
