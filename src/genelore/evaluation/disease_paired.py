"""Whether one ranking's lead over another, on the same held-out genes, could be chance."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, betaincinv, stdtrit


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
    # As `scipy.stats.binomtest`, which takes a hundred times as long.
    least_share = betaincinv(wins, losses + 1, 0.025) if wins else 0
    most_share = betaincinv(wins + 1, losses, 0.975) if losses else 1
    low, high = (float(2 * share - 1) * differing / len(difference) for share in (least_share, most_share))
    p_value = min(1.0, 2 * float(bdtr(min(wins, losses), differing, 0.5)))
    return HitLead(lead, min(low, lead), max(high, lead), wins, losses, p_value)


def lead_in_mean(method: np.ndarray, baseline: np.ndarray) -> tuple[float, float, float]:
    """The mean difference over genes, with Student's 95% interval, which unlike the bootstrap's widens for few."""
    difference = method - baseline
    standard_error = difference.std(ddof=1) / np.sqrt(len(difference))
    lead, margin = difference.mean(), stdtrit(len(difference) - 1, 0.975) * standard_error
    return float(lead), float(lead - margin), float(lead + margin)
