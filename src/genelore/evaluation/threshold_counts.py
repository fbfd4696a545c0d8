"""Per-gene counts of predictions at every threshold, from one pass over the scores."""

from dataclasses import dataclass

import numpy as np

GENES_PER_CHUNK = 512


@dataclass(frozen=True)
class ThresholdCounts:
    """`called` and `correct` are genes by thresholds; `true` has a value per gene."""

    called: np.ndarray
    correct: np.ndarray
    true: np.ndarray


def count_at_thresholds(
    labels: np.ndarray, scores: np.ndarray, thresholds: np.ndarray, term_weights: np.ndarray | None = None
) -> ThresholdCounts:
    """Count, or weigh, each gene's terms that score at least each of the rising `thresholds`."""
    term_weights = np.ones(labels.shape[1]) if term_weights is None else term_weights
    called, correct = np.empty((2, len(labels), len(thresholds)))
    true = np.empty(len(labels))
    for start in range(0, len(labels), GENES_PER_CHUNK):
        chunk = slice(start, start + GENES_PER_CHUNK)
        passing = scores[chunk] >= thresholds[0]
        for counts, cells in ((called, passing), (correct, passing & labels[chunk])):
            genes, terms = np.divmod(np.flatnonzero(cells), labels.shape[1])
            highest_passed = np.searchsorted(thresholds, scores[chunk][genes, terms], "right") - 1
            bins = np.bincount(
                genes * len(thresholds) + highest_passed, term_weights[terms], counts[chunk].size
            )
            counts[chunk] = bins.reshape(-1, len(thresholds))[:, ::-1].cumsum(axis=1)[:, ::-1]
        true[chunk] = labels[chunk] @ term_weights
    return ThresholdCounts(called, correct, true)
