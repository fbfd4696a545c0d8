"""How a study's first method stands against the strongest baseline, in plain words."""

from collections.abc import Collection
from dataclasses import dataclass
from math import isnan

import pandas as pd


@dataclass(frozen=True)
class Metric:
    """A metric of `metrics.tsv` for which higher is better."""

    key: str
    label: str
    meaning: str


@dataclass(frozen=True)
class Estimate:
    """A row of `metrics.tsv`."""

    method: str
    value: float
    low: float
    high: float
    note: str

    @property
    def number(self) -> str:
        return "NA" if isnan(self.value) else f"{self.value:.3f}"

    @property
    def interval(self) -> str:
        return "" if isnan(self.low + self.high) else f"{self.low:.3f} to {self.high:.3f}"

    def __str__(self) -> str:
        return f"{self.number} ({self.interval})" if self.interval else self.number


@dataclass(frozen=True)
class Comparison:
    metric: Metric
    own: Estimate
    baseline: Estimate | None
    paired_win: bool | None = None
    """Whether it beat every baseline in the study's own paired test, if there was one."""

    @property
    def outcome(self) -> str:
        """Without a paired test, a win needs intervals that do not overlap, which is stricter."""
        if isnan(self.own.value):
            return "unmeasured"
        if self.baseline is None:
            return "alone"
        if self.own.value <= self.baseline.value:
            return "behind"
        is_clear = self.own.low > self.baseline.high if self.paired_win is None else self.paired_win
        return "ahead" if is_clear else "unclear"

    @property
    def conclusion(self) -> str:
        return {
            "unmeasured": f"Accuracy could not be measured: {self.own.note or 'too few genes'}.",
            "alone": "No simpler method was run to compare with.",
            "behind": "The predictions did no better than a simple method.",
            "unclear": "The predictions did better than simple methods, but that could be chance.",
            "ahead": "The predictions did clearly better than every simple method tried.",
        }[self.outcome]

    def __str__(self) -> str:
        against = f" against {self.baseline} for {self.baseline.method}" if self.baseline else ""
        return f"{self.metric.label}: {self.own}{against}"


def estimates(metrics: pd.DataFrame, key: str) -> dict[str, Estimate]:
    rows = metrics.loc[metrics["metric"] == key, ["method", "value", "low", "high", "note"]]
    return {row[0]: Estimate(*row) for row in rows.itertuples(index=False)}


def compare(
    metrics: pd.DataFrame,
    metric: Metric,
    method: str,
    baselines: Collection[str],
    paired_win: bool | None = None,
) -> Comparison:
    """Each metric is held against whichever baseline does best on it."""
    found = estimates(metrics, metric.key)
    rivals = [found[name] for name in baselines if name != method and not isnan(found[name].value)]
    return Comparison(
        metric, found[method], max(rivals, key=lambda each: each.value, default=None), paired_win
    )
