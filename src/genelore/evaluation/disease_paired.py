"""Whether one ranking's lead over another, on the same held-out genes, could be chance."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest, sem, t


class HitLead(NamedTuple):
    """`lead` is a difference in recall, with its 95% interval. The counts are of genes that one side alone found."""

    lead: float
    low: float
    high: float
    only_method: int
    only_baseline: int
    p_value: float


def lead_in_hits(method: np.ndarray, baseline: np.ndarray) -> HitLead:
    """McNemar's exact two-sided test, from whether each ranking has each held-out gene among its first.

    Tied scores make fractions of a hit, which are rounded against the method. The interval is Clopper and
    Pearson's, given the number of genes on which the two differ, and so agrees with the test.
    """
    difference = np.asarray(method, dtype=float) - baseline
    wins = floor(difference.clip(min=0).sum().round(6))
    losses = ceil((-difference).clip(min=0).sum().round(6))
    lead, differing = float(difference.mean()), wins + losses
    if not differing:
        return HitLead(lead, 0.0, lead, 0, 0, 1.0)
    test = binomtest(wins, differing)
    low, high = ((2 * share - 1) * differing / len(difference) for share in test.proportion_ci())
    return HitLead(lead, min(low, lead), max(high, lead), wins, losses, test.pvalue)


def lead_in_mean(method: np.ndarray, baseline: np.ndarray) -> tuple[float, float, float]:
    """The mean difference over genes, with Student's 95% interval, which unlike the bootstrap's widens for few."""
    difference = method - baseline
    lead, margin = difference.mean(), t.ppf(0.975, len(difference) - 1) * sem(difference)
    return float(lead), float(lead - margin), float(lead + margin)
