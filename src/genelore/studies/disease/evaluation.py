"""A study's metrics, curves and strata, and the verdict on its first method."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from genelore.disease.registry import METHODS
from genelore.disease.study_bias import annotation_strata
from genelore.evaluation.disease_balanced import balanced_metrics
from genelore.evaluation.disease_recovery import Recovery
from genelore.evaluation.intervals import interval
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.scores import Scores

LEAST_HELD_OUT = 5
RANKING_METRICS = ("auroc", "average_precision", "recall_at_100", "auroc_within_strata")
COMPARED: dict[str, Callable] = {"recall_at_100": Recovery.in_top, "auroc": Recovery.beaten}
WORDS = {"recall_at_100": "recall in the top 100", "auroc": "AUROC"}


def evaluate_disease(
    genes: pd.Series, data: DiseaseData, methods: dict[str, Scores]
) -> tuple[dict[str, pd.DataFrame], str]:
    """The result tables by name, and the verdict on the first of `methods`."""
    evaluation = Evaluation(data, methods)
    tables = {
        "metrics": evaluation.metrics(),
        "curves": evaluation.curves(),
        "strata": evaluation.by_stratum(),
        "comparison": evaluation.comparison(),
        "held_out": evaluation.held_out(genes),
        "settings": settings_table(methods),
    }
    return tables, evaluation.verdict()


class Evaluation:
    """Cross-validation judges all genes. A time split judges those that had no disease yet."""

    def __init__(self, data: DiseaseData, methods: dict[str, Scores]) -> None:
        self.data, self.methods = data, methods
        self.is_time_split = data.found_later is not None
        self.judged = np.ones(len(data.labels), dtype=bool) if data.open_genes is None else data.open_genes
        self.truth = (data.known if data.found_later is None else data.found_later)[self.judged]
        self.fold = data.fold[self.judged] * (not self.is_time_split)
        self.counts = data.annotation_count[self.judged]
        self.strata = annotation_strata(self.counts)
        self.recoveries = {
            name: Recovery(scores.scores[self.judged], self.truth, self.fold, data.seed)
            for name, scores in methods.items()
            if self.truth.sum() >= LEAST_HELD_OUT
        }
        self.too_few = f"only {self.truth.sum()} genes can be held out, and a figure needs {LEAST_HELD_OUT}"

    def metrics(self) -> pd.DataFrame:
        """`method metric value low high note`."""
        rows = []
        for name in self.methods:
            if name not in self.recoveries:
                rows += [(name, metric, np.nan, np.nan, np.nan, self.too_few) for metric in RANKING_METRICS]
                continue
            values = self.recoveries[name].metrics(self.strata)
            values |= {"prior": (self.truth.mean(), np.nan, np.nan)} | self._balanced(self.methods[name])
            rows += [(name, metric, *value, "") for metric, value in values.items()]
        return pd.DataFrame(rows, columns=["method", "metric", "value", "low", "high", "note"])

    def held_out(self, genes: pd.Series) -> pd.DataFrame:
        """What the metrics are made from: each judged gene's fold, truth and score by method."""
        table = pd.DataFrame({"gene": genes[self.judged], "fold": self.fold + 1, "positive": self.truth})
        table["annotation_count"] = self.counts
        if self.data.traits is not None:
            table["any_disease"] = (self.data.traits.sum(axis=1) > 0)[self.judged]
        return table.assign(
            **{f"score_{name}": each.scores[self.judged] for name, each in self.methods.items()}
        )

    def curves(self) -> pd.DataFrame:
        columns = ["method", "top", "recall", "precision", "false_positive_rate"]
        curves = [recovery.curve().assign(method=name) for name, recovery in self.recoveries.items()]
        return pd.concat(curves)[columns] if curves else pd.DataFrame(columns=columns)

    def by_stratum(self) -> pd.DataFrame:
        """AUROC among genes with about as many GO annotations, and the genome-wide recall of those genes."""
        rows = []
        for name, recovery in self.recoveries.items():
            beaten, in_top = recovery.beaten(self.strata), recovery.in_top()
            for stratum in np.unique(self.strata):
                counts, own = self.counts[self.strata == stratum], self.strata[self.truth] == stratum
                means = (
                    (beaten[own].mean(), in_top[own].mean()) if own.sum() >= LEAST_HELD_OUT else (np.nan,) * 2
                )
                rows.append((name, f"{counts.min()} to {counts.max()}", len(counts), own.sum(), *means))
        return pd.DataFrame(
            rows, columns=["method", "annotations", "genes", "held_out", "auroc", "recall_at_100"]
        )

    def comparison(self) -> pd.DataFrame:
        """The first method's lead over each baseline, with a paired 95% interval."""
        first, rows = next(iter(self.methods)), []
        baselines = [name for name in self.recoveries if name in METHODS and METHODS[name].baseline]
        for baseline in (name for name in baselines if name != first):
            ours, theirs = self.recoveries[first], self.recoveries[baseline]
            for metric, per_gene in COMPARED.items():
                rows.append(
                    (first, baseline, metric, *interval(ours.mean(per_gene(ours) - per_gene(theirs))))
                )
        table = pd.DataFrame(rows, columns=["method", "baseline", "metric", "lead", "low", "high"])
        return table.assign(beats=table["low"] > 0)

    def verdict(self) -> str:
        first, compared = next(iter(self.methods)), self.comparison()
        if not self.recoveries:
            return f"This ranking is untested: {self.too_few}."
        found = f"{self.recoveries[first].in_top().sum():.0f} of {self.truth.sum()}"
        kind = "genes found later" if self.is_time_split else "held-out known genes"
        by_chance = Recovery(np.zeros(len(self.truth)), self.truth, self.fold).in_top().sum()
        sentences = [f"{first} put {found} {kind} in the top 100, where chance would put {by_chance:.1f}."]
        for metric, rows in compared.groupby("metric", sort=False):
            unbeaten = ", ".join(rows["baseline"][~rows["beats"]])
            outcome = f"does not clearly beat {unbeaten}" if unbeaten else "beats every baseline"
            sentences.append(f"On {WORDS[metric]} it {outcome}.")
        return " ".join(sentences)

    def _balanced(self, scores: Scores) -> dict[str, tuple[float, float, float]]:
        """The PUDI paper's figures: on well annotated genes, and on the rest."""
        values: dict[str, tuple[float, float, float]] = {}
        data = self.data
        parts = {"balanced": data.well_annotated, "poorly_annotated": ~data.well_annotated}
        for suffix, among in () if self.is_time_split else parts.items():
            samples = data.test_samples(among & self.judged)
            if (samples[0] & data.known).sum() >= LEAST_HELD_OUT:
                called = scores.called[np.arange(len(samples)) % len(scores.called)]
                metrics = balanced_metrics(data.known, samples, called, data.seed)
                values |= {f"{name}_{suffix}": value for name, value in metrics.items()}
        return values


def settings_table(methods: dict[str, Scores]) -> pd.DataFrame:
    """`method fold draw setting value`: the penalties, set sizes and shares that each model chose."""
    tables = {name: scores.tables["settings"] for name, scores in methods.items()}
    wide = pd.concat(tables, names=["method"]).droplevel(1).set_index(["fold", "draw"], append=True)
    return wide.astype(float).rename_axis(columns="setting").stack().dropna().reset_index(name="value")
