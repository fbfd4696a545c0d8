"""How each method's ranking of one list of genes recovers the held-out genes on it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from genelore.evaluation.disease_paired import lead_in_hits, lead_in_mean
from genelore.evaluation.disease_recovery import Recovery, share_interval
from genelore.evaluation.intervals import interval
from genelore.studies.disease.data import DiseaseData

LEAST_HELD_OUT = 5
Estimate = tuple[float, float, float]  # a value and its 95% interval


class ListTest:
    """The genes of `on_list`, ranked by each method's `scores`. The names of its metrics end in `suffix`.

    Cross-validation makes a ranking for each fold, and a time split makes one.
    """

    def __init__(
        self,
        title: str,
        suffix: str,
        on_list: np.ndarray,
        data: DiseaseData,
        scores: Mapping[str, np.ndarray],
    ) -> None:
        self.title, self.suffix, self.on_list = title, suffix, on_list
        self.truth = data.sought[on_list]
        self.fold = np.zeros(len(self.truth), int) if data.is_time_split else data.fold[on_list]
        self.rankings = 1 if data.is_time_split else len(np.unique(data.fold[data.known]))
        self.held_out = int(self.truth.sum())
        self.untested = ""
        if self.held_out < LEAST_HELD_OUT:
            self.untested = f"only {self.held_out} genes can be held out, and a figure needs {LEAST_HELD_OUT}"
        elif self.truth.all():
            self.untested = "it has no other genes to rank the held-out ones against"
        self.recoveries = {
            name: Recovery(values[on_list], self.truth, self.fold, data.seed)
            for name, values in scores.items()
            if not self.untested
        }

    def hits(self, method: str) -> float:
        """The held-out genes in the top 100, summed over the rankings."""
        return float(self.recoveries[method].in_top().sum())

    def hits_by_chance(self) -> float:
        return float(Recovery(np.zeros(len(self.truth)), self.truth, self.fold).in_top().sum())

    def metrics(self, method: str) -> dict[str, Estimate]:
        recovery = self.recoveries[method]
        recall, low, high = share_interval(recovery.in_top())
        per_ranking = self.held_out / self.rankings
        return {
            "auroc": interval(recovery.mean(recovery.beaten())),
            "recall_at_100": (recall, low, high),
            "hits_per_100": (recall * per_ranking, low * per_ranking, high * per_ranking),
            "prior": (self.truth.mean(), np.nan, np.nan),
        }

    def leads(self, method: str, baseline: str) -> Iterator[dict[str, Any]]:
        """Rows of `comparison.tsv`: the method's lead in hits and in AUROC, on the same genes."""
        ours, theirs = self.recoveries[method], self.recoveries[baseline]
        pair = {"method": method, "baseline": baseline}
        in_hits = lead_in_hits(ours.in_top(), theirs.in_top())
        yield pair | {"metric": f"recall_at_100{self.suffix}"} | in_hits._asdict()
        lead, low, high = lead_in_mean(ours.beaten(), theirs.beaten())
        yield pair | {"metric": f"auroc{self.suffix}", "lead": lead, "low": low, "high": high}
