"""A disease study's part of the report."""

from dataclasses import replace
from typing import Any

import pandas as pd

from genelore.disease.draws import LEAST_KNOWN
from genelore.report import figures
from genelore.report.page import Section, columns_of, study_section
from genelore.report.study import Study, unguarded
from genelore.report.verdict import Metric, compare
from genelore.studies.disease.gene_lists import LIST_TITLES, NO_KNOWN_DISEASE, OTHER_DISEASE
from genelore.studies.disease.verdict import FEW_GENES_BENCHMARK

RECALL = Metric(
    "recall_at_100",
    "Recall in the top 100",
    "The share of held-out disease genes ranked that high among all new genes.",
)
LIST_RECALLS = (
    Metric(
        f"recall_at_100_{NO_KNOWN_DISEASE}",
        "Recall, no known disease",
        "The same within the list of genes with no known disease.",
    ),
    Metric(
        f"recall_at_100_{OTHER_DISEASE}",
        "Recall, other diseases",
        "The same within the list of genes of other diseases.",
    ),
)
GENOME_METRICS = (
    Metric("auroc", "AUROC", "How often a held-out disease gene outscores another gene. Chance is 0.5."),
    Metric(
        "auroc_within_strata",
        "AUROC, equally annotated",
        "The same among genes with about as many GO annotations, where being well studied helps less.",
    ),
    Metric("average_precision", "Average precision", "How clean the top of the ranking is."),
)
# The ensemble's figures in results/benchmarks/disease_time_split.tsv, to which a test holds them.
BACK_TEST = {
    NO_KNOWN_DISEASE: {"hits_per_100": 4, "share_found": 0.08},
    OTHER_DISEASE: {"hits_per_100": 2, "share_found": 0.06},
}
FOR_ALL_GENES = [
    *("gene", "score", "rank", "novel_rank", "list", "list_rank", "candidate_rank"),
    *("known", "negative", "already_linked", "mostly_fame"),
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
    has_candidates, has_lists = "candidate_rank" in ranking, "list" in ranking
    first = (
        new[new["candidate_rank"].notna()] if has_candidates else new[new["already_linked"].fillna("") == ""]
    )
    of_all_genes, *of_lists = (study.folder / "verdict.txt").read_text(encoding="utf-8").splitlines()
    lists = {name: {"title": title} for name, title in LIST_TITLES.items() if has_lists}
    for gene_list, verdict in zip(lists.values(), of_lists, strict=False):  # an untested study has none
        gene_list["verdict"] = verdict.removeprefix(f"{gene_list['title']}: ")
    facts = {
        "genes": len(ranking),
        "known": ranking["known"].sum(),
        "candidates": ranking["candidate_rank"].count() if has_candidates else 0,
        "columns": list(ranking),
        "explained": MOST_EXPLAINED,
        "recovered": of_all_genes,
        "lists": lists,
        "back_test": BACK_TEST,
    }
    section = study_section(
        "disease",
        study,
        (RECALL, *(LIST_RECALLS if has_lists else ()), *GENOME_METRICS),
        highlights=list(first["gene"].head(5)),
        figures=_figures(study),
        data=_explorer_data(study, ranking) | {"lists": lists},
        facts=facts,
        paired_wins=dict(comparison.groupby("metric")["beats"].all()),
    )
    headlines = [FEW_GENES_BENCHMARK] if facts["known"] < LEAST_KNOWN else _headlines(study, has_lists)
    return replace(section, headlines=headlines)


def _headlines(study: Study, has_lists: bool) -> list[str]:
    """For the overview and the terminal: recall and AUROC of all new genes, and the hits in each list's top 100."""
    table = study.table("metrics.tsv")
    lines = [
        str(compare(table, metric, study.first_method, study.baselines))
        for metric in (RECALL, GENOME_METRICS[0])
    ]
    titles = (
        {f"_{name}": title for name, title in LIST_TITLES.items()} if has_lists else {"": "All new genes"}
    )
    for suffix, title in titles.items():
        hits = compare(table, Metric(f"hits_per_100{suffix}", title, ""), study.first_method, study.baselines)
        if hits.baseline:
            rival = f"{hits.baseline.value:.1f} for {hits.baseline.method}"
            lines.append(f"{title}: {hits.own.value:.1f} held-out genes per 100 listed, against {rival}")
    return lines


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
    """Every gene's place. Reasons, which are bulky, only for the first of each list that the page offers."""
    groups = [~ranking["known"], ranking["known"]]
    groups += [ranking["list"] == name for name in LIST_TITLES if "list" in ranking]
    groups += [ranking["candidate_rank"].notna()] if "candidate_rank" in ranking else []
    explained = sorted({row for group in groups for row in ranking.index[group][:MOST_EXPLAINED]})
    ranking = ranking.round(3)
    return {
        "genes": columns_of(ranking.filter(FOR_ALL_GENES)),
        "explained": columns_of(
            ranking.loc[explained]
            .drop(columns=[*FOR_ALL_GENES, "numbers"], errors="ignore")
            .reset_index(names="row")
        ),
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
