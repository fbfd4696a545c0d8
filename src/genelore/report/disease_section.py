"""A disease study's part of the report."""

from typing import Any

import pandas as pd

from genelore.report import figures
from genelore.report.page import Section, columns_of, study_section
from genelore.report.study import Study, unguarded
from genelore.report.verdict import Metric

METRICS = (
    Metric(
        "recall_at_100",
        "Recall in the top 100",
        "The share of held-out disease genes ranked that high in their fold.",
    ),
    Metric("auroc", "AUROC", "How often a held-out disease gene outscores another gene. Chance is 0.5."),
    Metric(
        "auroc_within_strata",
        "AUROC among equals",
        "The same among equally annotated genes, where fame helps less.",
    ),
    Metric("average_precision", "Average precision", "How clean the top of the ranking is."),
)
FOR_ALL_GENES = [
    "gene",
    "rank",
    "novel_rank",
    "candidate_rank",
    "score",
    "known",
    "negative",
    "mostly_fame",
    "stability",
]
MOST_EXPLAINED, MOST_PARTNERS = 1000, 12
PUDI_SETS = {
    "P": "known (P)",
    "LP": "likely positive (LP)",
    "WN": "weak negative (WN)",
    "LN": "likely negative (LN)",
    "RN": "reliable negative (RN)",
}


def disease_section(study: Study) -> Section:
    ranking, comparison = study.table("ranking.tsv"), study.table("comparison.tsv")
    new = ranking[~ranking["known"]]
    has_candidates = "candidate_rank" in ranking
    first = new[new["candidate_rank"].notna()] if has_candidates else new
    facts = {
        "genes": len(ranking),
        "known": ranking["known"].sum(),
        "candidates": ranking["candidate_rank"].count() if has_candidates else 0,
        "columns": list(ranking),
        "famous": new["mostly_fame"].head(100).sum(),
        "top": min(len(new), 100),
        "explained": MOST_EXPLAINED,
        "recovered": (study.folder / "verdict.txt").read_text(encoding="utf-8"),
    }
    return study_section(
        "disease",
        study,
        METRICS,
        highlights=list(first["gene"].head(5)),
        figures=_figures(study),
        data=_explorer_data(study, ranking),
        facts=facts,
        paired_wins=dict(comparison.groupby("metric")["beats"].all()),
    )


def _figures(study: Study) -> dict[str, str]:
    looks, drawn = figures.method_looks(study.methods, study.baselines), {}
    if curves := dict(list(study.table("curves.tsv").groupby("method", sort=False))):
        drawn["recovery"] = figures.curves(
            curves, "top", "recall", looks, xlabel="Genes taken from the top", ylabel="Recall", xscale="log"
        )
        drawn["roc"] = figures.curves(
            curves, "false_positive_rate", "recall", looks, xlabel="False positive rate", ylabel="Recall"
        )
        drawn["precision_recall"] = figures.curves(
            curves, "recall", "precision", looks, xlabel="Recall", ylabel="Precision"
        )
    strata = study.table("strata.tsv").dropna(subset="auroc")
    if len(strata):
        by_method = dict(list(strata.groupby("method", sort=False)))
        drawn["strata"] = figures.strata(
            by_method, looks, xlabel="GO annotations of the gene", ylabel="AUROC"
        )
    for name in [name for name, method in study.methods.items() if study.registry[method].partitions][:1]:
        sizes = study.table("partition.tsv", name).groupby(["fold", "draw"])["set"].value_counts()
        means = sizes.unstack(fill_value=0).mean().reindex(PUDI_SETS, fill_value=0).rename(PUDI_SETS)
        drawn["partition"] = figures.bars(means, "{:.0f}", xlabel="Genes in a training set")
    return drawn


def _explorer_data(study: Study, ranking: pd.DataFrame) -> dict[str, Any]:
    """Every gene's place. Reasons, which are bulky, only for the first new genes, known genes and candidates."""
    groups = [~ranking["known"], ranking["known"]]
    groups += [ranking["candidate_rank"].notna()] if "candidate_rank" in ranking else []
    explained = sorted({row for group in groups for row in ranking.index[group][:MOST_EXPLAINED]})
    ranking = ranking.round(3)
    return {
        "genes": columns_of(ranking.filter(FOR_ALL_GENES)),
        "explained": columns_of(ranking.loc[explained].reset_index(names="row")),
        "links": columns_of(_links_to_known(study, ranking)),
    }


def _links_to_known(study: Study, ranking: pd.DataFrame) -> pd.DataFrame:
    """For each linked gene, how many known genes it touches and the best ranked of them, as rows of the ranking."""
    named = pd.read_csv(study.folder / "partners.tsv", sep="\t", dtype=str, na_filter=False)
    rows = pd.Index(ranking["gene"]).get_indexer
    links = pd.DataFrame({end: rows(unguarded(named[end])) for end in ("gene", "partner")})
    partners = links.drop_duplicates().sort_values("partner").groupby("gene")["partner"].agg(list)
    return pd.DataFrame(
        {
            "row": partners.index,
            "count": partners.map(len),
            "best": [each[:MOST_PARTNERS] for each in partners],
        }
    )
