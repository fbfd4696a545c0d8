"""The disease benchmark tables. Each function takes the files that `plan` lists for it."""

from pathlib import Path

import numpy as np
import pandas as pd

from genelore.disease.study_bias import annotation_strata
from genelore.evaluation.disease_paired import lead_in_hits
from genelore.evaluation.disease_recovery import Recovery
from genelore.evaluation.intervals import bootstrap_weights, interval
from genelore.pipeline_files import PIPELINE
from genelore.studies.disease.gene_lists import LIST_TITLES
from genelore.tsv import read_result

PUBLISHED = PIPELINE / "benchmarks" / "published"
BALANCED = ["precision", "recall", "f"]
WITH_INTERVAL = ["f", "auroc", "recall_at_100"]
FALSE_POSITIVE_RATES = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, *np.arange(1, 11) / 10]
NOVEL_GENES = 20


def pudi_all_genes(files: list[str]) -> pd.DataFrame:
    """The paper's Table 1, and the same models tested on well annotated and on poorly annotated genes alone."""
    metrics = _read(files)
    tests = [metrics]
    for kind in ("well_annotated", "poorly_annotated"):
        rows = metrics[metrics["metric"].str.endswith(kind)]
        tests.append(rows.assign(task=f"all_{kind}", metric=rows["metric"].str.replace(kind, "balanced")))
    return _beside_paper(_wide(pd.concat(tests))).drop(columns="f_well_annotated")


def pudi_variants(files: list[str]) -> pd.DataFrame:
    """The paper's Table 2, and its sensitivity study."""
    metrics = _read(files)
    table = _beside_paper(_wide(metrics.assign(task=metrics["method"], method="pudi")))
    return table.drop(columns="method").rename(columns={"task": "variant"})


def pudi_xu(files: list[str]) -> pd.DataFrame:
    return _beside_paper(_wide(_read(files)))[
        ["task", "method", *BALANCED, "paper_f", "f_well_annotated", "auroc", "recall_at_100"]
    ]


def disease_classes(files: list[str]) -> pd.DataFrame:
    """The paper's Table 3, for all eight classes and with our own methods."""
    return _beside_paper(_wide(_read(files)))


def disease_classes_roc(files: list[str]) -> pd.DataFrame:
    """Genome-wide ROC curves: the recall at each false positive rate, which heads its column."""
    curves = {
        key: np.interp(FALSE_POSITIVE_RATES, curve["false_positive_rate"], curve["recall"], left=0)
        for key, curve in _read(files).groupby(["task", "method"], sort=False)
    }
    table = pd.DataFrame(curves, [f"{rate:g}" for rate in FALSE_POSITIVE_RATES]).T
    return table.rename_axis(["task", "method"]).reset_index()


def pudi_novel_genes(files: list[str]) -> pd.DataFrame:
    """The paper's Table 4, and its two case studies."""
    best = _read(files).query(f"novel_rank <= {NOVEL_GENES}")
    return best.reindex(columns=["task", "novel_rank", "gene", "balanced_probability", "name"])


def pudi_paper_genes(files: list[str]) -> pd.DataFrame:
    """Where the 20 genes of the paper's Table 4 stand. Some have become known genes since."""
    ranking = _read(files)[["gene", "known", "rank", "percentile", "balanced_probability"]]
    return read_result(PUBLISHED / "yang2012_genes.tsv").merge(ranking, how="left", on="gene")


def disease_classes_mean(files: list[str]) -> pd.DataFrame:
    return _by_list(_read(files))


def disease_omim(files: list[str]) -> pd.DataFrame:
    """Among genes with a GO term: the others are seldom disease genes, and would flatter every method."""
    genes, rows = _read(files).query("annotation_count > 0"), []
    for method, recovery in _recoveries(genes).items():
        metrics = recovery.metrics(annotation_strata(genes["annotation_count"].to_numpy()))
        cells = {
            name: value
            for metric, values in metrics.items()
            for name, value in _cells(metric, values).items()
        }
        rows.append({"method": method, "genes": len(genes), "prior": genes["positive"].mean(), **cells})
    return pd.DataFrame(rows)


def disease_time_split(files: list[str]) -> pd.DataFrame:
    genes = _read(files)
    tables = {"all": _by_list(genes)}
    tables |= {task: _by_list(part) for task, part in genes.groupby("task", sort=False)}
    return pd.concat(tables, names=["task"]).reset_index("task")


def _by_list(genes: pd.DataFrame) -> pd.DataFrame:
    """For the ranking of all new genes, and for each list within it."""
    tables = {"all": _over_tasks(genes)}
    tables |= {name: _over_tasks(part) for name, part in genes.groupby("list")}
    return pd.concat(tables, names=["list"]).reset_index("list")


def _over_tasks(genes: pd.DataFrame) -> pd.DataFrame:
    """Hits pooled, and other metrics averaged, over tasks. A gene of several tasks is resampled and tested as one.

    `p_value` is that of the exact paired test of a method's hits against the ensemble's.
    """
    rankings = len(genes[["task", "fold"]].drop_duplicates())
    tasks = [part for _, part in genes.groupby("task", sort=False) if part["positive"].any()]
    positives = pd.concat(part[part["positive"]] for part in tasks)
    weights = bootstrap_weights(len(positives), 0, positives["gene"].to_numpy(str))
    of_task = pd.get_dummies(positives["task"]).to_numpy(float)
    by_task, rows = [_recoveries(part) for part in tasks], []

    def mean(per_gene: np.ndarray) -> tuple[float, float, float]:
        with np.errstate(invalid="ignore"):
            return interval((weights * per_gene @ of_task / (weights @ of_task)).mean(axis=1))

    def in_top(method: str) -> np.ndarray:
        return np.concatenate([recoveries[method].in_top() for recoveries in by_task])

    for method in by_task[0]:
        own = [recoveries[method] for recoveries in by_task]
        strata = (annotation_strata(part["annotation_count"].to_numpy()) for part in tasks)
        share_found = weights @ in_top(method) / weights.sum(axis=1)
        behind = pd.Series(in_top("ensemble") - in_top(method)).groupby(positives["gene"].to_numpy()).sum()
        paired = lead_in_hits(behind.clip(0, 1).to_numpy(), (-behind).clip(0, 1).to_numpy())
        rows.append(
            {"method": method, "held_out": len(positives), "hits": share_found[0] * len(positives)}
            | _cells("hits_per_100", interval(share_found * len(positives) / rankings))
            | _cells("share_found", interval(share_found))
            | {"p_value": np.nan if method == "ensemble" else paired.p_value}
            | _cells("recall_at_100", mean(in_top(method)))
            | _cells("auroc", mean(np.concatenate([recovery.beaten() for recovery in own])))
            | _cells("auroc_within_strata", mean(np.concatenate(list(map(Recovery.beaten, own, strata)))))
            | {"average_precision": np.mean([recovery.average_precision()[0] for recovery in own])}
            | {"prior": np.mean([part["positive"].mean() for part in tasks])}
        )
    return pd.DataFrame(rows)


def _recoveries(genes: pd.DataFrame) -> dict[str, Recovery]:
    truth, fold = genes["positive"].to_numpy(bool), genes["fold"].to_numpy()
    scores = genes.filter(regex="^score_")
    return {name.removeprefix("score_"): Recovery(scores[name].to_numpy(), truth, fold) for name in scores}


def _cells(metric: str, values: tuple[float, float, float]) -> dict[str, float]:
    return dict(zip((metric, f"{metric}_low", f"{metric}_high"), values, strict=True))


def _read(files: list[str]) -> pd.DataFrame:
    """The files of several studies, with the task under the name that the paper's figures have."""
    tasks = (Path(file).parent.name.removeprefix("goh_").removeprefix("later_") for file in files)
    tables = (read_result(file).assign(task=task) for file, task in zip(files, tasks, strict=True))
    return pd.concat(tables, ignore_index=True).replace({"task": {"omim": "all"}})


def _wide(metrics: pd.DataFrame) -> pd.DataFrame:
    """A row for each task and method."""
    left_out = (
        "hits_per_100",
        "_poorly_annotated",
        "precision_well_annotated",
        "recall_well_annotated",
        *LIST_TITLES,
    )
    metrics = metrics[~metrics["metric"].str.endswith(left_out)]
    metrics = metrics.assign(metric=metrics["metric"].str.removesuffix("_balanced"))
    wide = metrics.pivot_table(["value", "low", "high"], ["task", "method"], "metric", sort=False)
    table = wide["value"][[*BALANCED, *wide["value"].columns.drop(BALANCED)]]
    ends = {f"{metric}_{end}": wide[end][metric] for metric in WITH_INTERVAL for end in ("low", "high")}
    return table.assign(**ends).reset_index()


def _beside_paper(table: pd.DataFrame) -> pd.DataFrame:
    paper = read_result(PUBLISHED / "yang2012.tsv").set_index(["task", "method"]) / 100
    keys = pd.MultiIndex.from_arrays([table["task"], table["method"].replace("xu", "xu_5")])
    for place, metric in enumerate(BALANCED, start=2 + len(BALANCED)):
        table.insert(place, f"paper_{metric}", paper[metric].reindex(keys).to_numpy())
    return table
