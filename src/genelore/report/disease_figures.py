"""A disease study's figures."""

import pandas as pd

from genelore.report import figures
from genelore.report.figures import Look
from genelore.report.study import Study

PUDI_SETS = {
    "P": "known (P)",
    "LP": "likely positive (LP)",
    "WN": "weak negative (WN)",
    "LN": "likely negative (LN)",
    "RN": "reliable negative (RN)",
}


def disease_figures(study: Study) -> dict[str, str]:
    """SVG by name. A figure without data is left out."""
    looks = figures.method_looks(study.methods, study.baselines)
    drawn: dict[str, str] = {}
    if len(curves := study.table("curves.tsv")):
        drawn |= _curves(curves, looks)
    if len(strata := study.table("strata.tsv").dropna(subset="auroc")):
        drawn["strata"] = _strata(strata, looks)
    if names := [name for name, method in study.methods.items() if study.registry[method].partitions]:
        drawn["partition"] = _partition(study.table("partition.tsv", names[0]))
    return drawn


def _curves(curves: pd.DataFrame, looks: dict[str, Look]) -> dict[str, str]:
    top, recall = (
        figures.logarithmic_axis("Genes taken from the top", curves["top"]),
        figures.share_axis("Recall"),
    )
    plots = {
        "recovery": {"top": top, "recall": recall},
        "roc": {"false_positive_rate": figures.share_axis("False positive rate"), "recall": recall},
        "precision_recall": {"recall": recall, "precision": figures.share_axis("Precision")},
    }
    return {name: figures.curves(_by_method(curves), axes, looks) for name, axes in plots.items()}


def _strata(strata: pd.DataFrame, looks: dict[str, Look]) -> str:
    places, names = pd.factorize(strata["annotations"].str.replace(" to ", "\N{EN DASH}"))
    axes = {
        "place": figures.category_axis("GO annotations of the gene", list(names)),
        "auroc": figures.share_axis("AUROC"),
    }
    chance = (-1, len(names)), (0.5, 0.5)
    return figures.curves(_by_method(strata.assign(place=places)), axes, looks, chance, has_dots=True)


def _partition(partition: pd.DataFrame) -> str:
    sizes = partition.groupby(["fold", "draw"])["set"].value_counts()
    means = sizes.unstack(fill_value=0).mean().reindex(PUDI_SETS, fill_value=0).rename(PUDI_SETS)
    return figures.bars(means, "{:.0f}", "Genes in a training set")


def _by_method(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return dict(list(table.groupby("method", sort=False)))
