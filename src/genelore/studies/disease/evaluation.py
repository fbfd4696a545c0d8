"""A study's metrics, curves and strata, and how its first method compares with the baselines."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd

from genelore.disease.draws import draw_pool
from genelore.disease.study_bias import annotation_strata
from genelore.evaluation.disease_balanced import balanced_metrics
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.gene_lists import LIST_TITLES
from genelore.studies.disease.list_test import LEAST_HELD_OUT, Estimate, ListTest
from genelore.studies.disease.scores import Scores
from genelore.studies.disease.verdict import FEW_GENES_BENCHMARK, list_verdict

LIST_METRICS = ("auroc", "recall_at_100", "hits_per_100")
GENOME_METRICS = ("auroc", "average_precision", "recall_at_100", "auroc_within_strata", "hits_per_100")
COMPARISON_COLUMNS = ["method", "baseline", "metric", "lead", "low", "high", "beats"]
EXACT_TEST_COLUMNS = ["only_method", "only_baseline", "p_value"]


def evaluate_disease(
    genes: pd.Series, data: DiseaseData, methods: dict[str, Scores], baselines: Collection[str]
) -> tuple[dict[str, pd.DataFrame], str]:
    """The result tables by name, and the verdict on the first of `methods` against those named `baselines`."""
    evaluation = Evaluation(data, methods, baselines)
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
    """Judges what users are shown: the ranking of all new genes, and each of the two lists within it."""

    def __init__(
        self, data: DiseaseData, methods: dict[str, Scores], baselines: Collection[str] = ()
    ) -> None:
        self.data, self.methods, self.first = data, methods, next(iter(methods))
        self.baselines = [name for name in baselines if name != self.first]
        judged = ~data.known if data.is_time_split else np.ones(len(data.labels), dtype=bool)
        scores = {name: each.scores for name, each in methods.items()}
        self.genome = ListTest("All new genes", "", judged, data, scores)
        self.tests = [self.genome]
        if data.gene_list is not None:
            for name, title in LIST_TITLES.items():
                self.tests.append(
                    ListTest(title, f"_{name}", judged & (data.gene_list == name), data, scores)
                )
        self.counts = data.annotation_count[judged]
        self.strata = annotation_strata(self.counts)

    def metrics(self) -> pd.DataFrame:
        """`method metric value low high note`."""
        rows = []
        for name in self.methods:
            for test in self.tests:
                for metric, estimate in self._estimates(name, test).items():
                    rows.append((name, metric + test.suffix, *estimate, test.untested))
        return pd.DataFrame(rows, columns=["method", "metric", "value", "low", "high", "note"])

    def held_out(self, genes: pd.Series) -> pd.DataFrame:
        """What the metrics are made from: each judged gene's fold, truth, list and score by method."""
        judged = self.genome.on_list
        table = pd.DataFrame(
            {"gene": genes[judged], "fold": self.genome.fold + 1, "positive": self.genome.truth}
        )
        table["annotation_count"] = self.counts
        if self.data.traits is not None:
            table["any_disease"] = (self.data.traits.sum(axis=1) > 0)[judged]
        for name, each in self.methods.items():
            table[f"score_{name}"] = each.scores[judged]
        if self.data.gene_list is not None:
            table["list"] = self.data.gene_list[judged]
        return table

    def curves(self) -> pd.DataFrame:
        columns = ["method", "top", "recall", "precision", "false_positive_rate"]
        curves = [recovery.curve().assign(method=name) for name, recovery in self.genome.recoveries.items()]
        return pd.concat(curves)[columns] if curves else pd.DataFrame(columns=columns)

    def by_stratum(self) -> pd.DataFrame:
        """AUROC among genes with about as many GO annotations, and the genome-wide recall of those genes."""
        rows = []
        for name, recovery in self.genome.recoveries.items():
            beaten, in_top = recovery.beaten(self.strata), recovery.in_top()
            for stratum in np.unique(self.strata):
                counts = self.counts[self.strata == stratum]
                own = self.strata[self.genome.truth] == stratum
                auroc = recall = np.nan
                if own.sum() >= LEAST_HELD_OUT:
                    auroc, recall = beaten[own].mean(), in_top[own].mean()
                rows.append(
                    (name, f"{counts.min()} to {counts.max()}", len(counts), own.sum(), auroc, recall)
                )
        return pd.DataFrame(
            rows, columns=["method", "annotations", "genes", "held_out", "auroc", "recall_at_100"]
        )

    def comparison(self) -> pd.DataFrame:
        """The first method's lead over each baseline on each list, with a paired 95% interval."""
        rows: list[dict] = []
        for test in self.tests:
            if not test.untested:
                for baseline in self.baselines:
                    rows += test.leads(self.first, baseline)
        table = pd.DataFrame(rows, columns=COMPARISON_COLUMNS + EXACT_TEST_COLUMNS)
        return table.assign(beats=table["low"] > 0).astype({"only_method": "Int64", "only_baseline": "Int64"})

    def verdict(self) -> str:
        """A line for all new genes, and one for each list."""
        if self.genome.untested:
            quoted = f" {FEW_GENES_BENCHMARK}" if self.data.has_few_known else ""
            return f"This ranking is untested: {self.genome.untested}.{quoted}"
        comparison = self.comparison()
        return "\n".join(
            list_verdict(test, self.first, comparison, self.data.is_time_split) for test in self.tests
        )

    def _estimates(self, name: str, test: ListTest) -> dict[str, Estimate]:
        if test.untested:
            return dict.fromkeys(GENOME_METRICS if test is self.genome else LIST_METRICS, (np.nan,) * 3)
        if test is not self.genome:
            return test.metrics(name)
        return test.recoveries[name].metrics(self.strata) | test.metrics(name) | self._balanced(name)

    def _balanced(self, name: str) -> dict[str, Estimate]:
        """Precision, recall and F on each kind of balanced sample."""
        estimates, called = {}, self.methods[name].called
        for kind, samples in self._balanced_samples.items():
            draws = np.arange(len(samples)) % len(called)
            metrics = balanced_metrics(self.data.known, samples, called[draws], self.data.seed)
            for metric, estimate in metrics.items():
                estimates[f"{metric}_{kind}"] = estimate
        return estimates

    @cached_property
    def _balanced_samples(self) -> dict[str, np.ndarray]:
        data = self.data
        if data.is_time_split:
            return {}
        pools = {
            "balanced": draw_pool(data.known, data.well_annotated, "all"),
            "well_annotated": data.well_annotated,
            "poorly_annotated": ~data.well_annotated,
        }
        samples = {kind: data.test_samples(pool) for kind, pool in pools.items()}
        return {
            kind: each for kind, each in samples.items() if (each[0] & data.known).sum() >= LEAST_HELD_OUT
        }


def settings_table(methods: dict[str, Scores]) -> pd.DataFrame:
    """`method fold draw setting value`: the penalties, set sizes, shares and columns that each model chose."""
    tables = {name: scores.tables["settings"] for name, scores in methods.items()}
    wide = pd.concat(tables, names=["method"]).droplevel(1).set_index(["fold", "draw"], append=True)
    return wide.astype(float).rename_axis(columns="setting").stack().dropna().reset_index(name="value")
