"""Precision, recall and F on samples with as many unlabeled genes as known ones."""

from functools import lru_cache

import numpy as np

from genelore.evaluation.intervals import bootstrap_weights, interval
from genelore.evaluation.ratios import f_measure, ratio

# Every method is judged on the same few samples, and drawing their weights takes longer than all the rest.
_shared_weights = lru_cache(maxsize=6)(bootstrap_weights)


def balanced_metrics(
    known: np.ndarray, samples: np.ndarray, called: np.ndarray, seed: int
) -> dict[str, tuple[float, float, float]]:
    """Means over samples, with 95% intervals from resampling the known and the unlabeled genes.

    `samples` and `called` are boolean, samples by genes: who is in a sample, and who was called known.
    """
    shares_called = []
    for number, side in enumerate((known, ~known)):
        genes = side & samples.any(axis=0)
        weights = _shared_weights(int(genes.sum()), seed + number)
        shares_called.append(ratio(weights @ (samples & called)[:, genes].T, weights @ samples[:, genes].T))
    recall, false_rate = shares_called
    precision = ratio(recall, recall + false_rate)
    values = {"precision": precision, "recall": recall, "f": f_measure(precision, recall)}
    return {name: interval(value.mean(axis=1)) for name, value in values.items()}
