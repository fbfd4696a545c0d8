"""Bootstrap intervals."""

import numpy as np

RESAMPLES = 500


def bootstrap_weights(count: int, seed: int, groups: np.ndarray | None = None) -> np.ndarray:
    """How often each gene is drawn: 1 + RESAMPLES rows by `count`. Row 0 is the sample itself.

    A metric built from sums over genes is then one matrix product. Groups are drawn whole.
    """
    names, group = np.unique(np.arange(count) if groups is None else groups, return_inverse=True)
    drawn = np.random.default_rng(seed).multinomial(
        len(names), np.full(len(names), 1 / len(names)), RESAMPLES
    )
    return np.vstack([np.ones(count), drawn[:, group]])


def interval(values: np.ndarray) -> tuple[float, float, float]:
    """The estimate and its 95% interval, from a metric's value under each row of `bootstrap_weights`."""
    defined = values[1:][~np.isnan(values[1:])]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(values[0]), float(low), float(high)
