"""How well a ranking of the whole genome recovers held-out genes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from genelore.evaluation.intervals import bootstrap_weights, interval

TOP = 100
CURVE_POINTS = 150


@dataclass(frozen=True)
class Recovery:
    """Out-of-fold `scores`, which genes are `known`, and each gene's `fold`.

    A known gene is ranked among all unlabeled genes and the known genes of its own fold, so never against
    the genes that its model learnt from. Ties are broken at random, in expectation. Intervals resample the
    known genes: with one `seed`, methods share their resamples and can be compared in pairs.
    """

    scores: np.ndarray
    known: np.ndarray
    fold: np.ndarray
    seed: int = 0

    def in_top(self, size: int = TOP) -> np.ndarray:
        """For each known gene, its chance of being among the first `size`."""
        above, tied = self._rivals
        return np.clip((size - above) / tied, 0, 1)

    def beaten(self, strata: np.ndarray | None = None) -> np.ndarray:
        """For each known gene, the share of unlabeled genes (of its stratum) that it outscores."""
        strata = np.zeros(len(self.scores)) if strata is None else strata
        shares = np.full(len(self.scores), np.nan)
        for stratum in np.unique(strata[~self.known]):
            own, others = self.known & (strata == stratum), ~self.known & (strata == stratum)
            above, tied = _above_and_tied(self.scores[own], self.scores[others])
            shares[own] = 1 - (above + tied / 2) / others.sum()
        return shares[self.known]

    def mean(self, per_gene: np.ndarray) -> np.ndarray:
        """The mean over known genes, in the sample and in each resample."""
        defined = ~np.isnan(per_gene)
        with np.errstate(invalid="ignore"):
            return self._weights @ np.nan_to_num(per_gene) / (self._weights @ defined)

    def average_precision(self) -> np.ndarray:
        """Over all folds together, in the sample and in each resample."""
        order = np.argsort(-self.scores[self.known])
        own, weights = self.scores[self.known][order], self._weights[:, order]
        found = weights.cumsum(axis=1)[:, sum(_above_and_tied(own, own)) - 1]
        wrong = sum(_above_and_tied(own, self.scores[~self.known]))
        return (weights * found / np.maximum(found + wrong, 1)).mean(axis=1)

    def metrics(self, strata: np.ndarray) -> dict[str, tuple[float, float, float]]:
        """Each metric's value and 95% interval."""
        return {
            "auroc": interval(self.mean(self.beaten())),
            "average_precision": interval(self.average_precision()),
            "recall_at_100": share_interval(self.in_top()),
            "auroc_within_strata": interval(self.mean(self.beaten(strata))),
        }

    def curve(self) -> pd.DataFrame:
        """Down the ranking: `recall` of known genes and `false_positive_rate` once `top` genes are taken."""
        unlabeled = (~self.known).sum()
        tops = np.union1d(np.geomspace(1, len(self.scores), CURVE_POINTS).round(), [min(TOP, unlabeled)])
        recall = np.array([self.in_top(top).mean() for top in tops])
        found = recall * self.known.sum() / len(np.unique(self.fold[self.known]))
        wrong = np.clip(tops - found, 0, unlabeled)
        precision = recall * self.known.sum() / np.maximum(recall * self.known.sum() + wrong, 1e-9)
        curve = {"top": tops.astype(int), "recall": recall, "precision": precision}
        return pd.DataFrame(curve).assign(false_positive_rate=wrong / unlabeled)

    @cached_property
    def _weights(self) -> np.ndarray:
        return bootstrap_weights(int(self.known.sum()), self.seed)

    @cached_property
    def _rivals(self) -> tuple[np.ndarray, np.ndarray]:
        above, tied = np.zeros((2, len(self.scores)))
        for fold in np.unique(self.fold[self.known]):
            own = self.known & (self.fold == fold)
            above[own], tied[own] = _above_and_tied(self.scores[own], self.scores[own | ~self.known])
        return above[self.known], tied[self.known]


def share_interval(hits: np.ndarray) -> tuple[float, float, float]:
    """Wilson's interval, which unlike the bootstrap stays wide when no gene or every gene is a hit."""
    share = float(hits.mean())
    low, high = binomtest(round(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return share, min(low, share), max(high, share)


def _above_and_tied(scores: np.ndarray, rivals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rivals = np.sort(rivals)
    below, not_above = np.searchsorted(rivals, scores, "left"), np.searchsorted(rivals, scores, "right")
    return len(rivals) - not_above, not_above - below
