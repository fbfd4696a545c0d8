"""A disease study's part of the report."""

from typing import Any

import pandas as pd

from genelore.disease.draws import LEAST_KNOWN
from genelore.evaluation.disease_recovery import TOP
from genelore.genes.mapper import GeneMapper
from genelore.report.comparison import Comparison, Metric
from genelore.report.disease_figures import disease_figures
from genelore.report.embedded_ranking import MOST_DETAILED, embedded_ranking
from genelore.report.section import (
    AGAINST,
    EVIDENCE,
    HOW_OFTEN,
    LEARNT_FROM,
    Section,
    Summary,
    accuracy_facts,
    compared,
    study_section,
)
from genelore.report.study import Study
from genelore.studies.disease.gene_lists import LIST_TITLES, NO_KNOWN_DISEASE, OTHER_DISEASE
from genelore.studies.disease.verdict import FEW_GENES_BENCHMARK

RECALL = Metric(
    "recall_at_100",
    "Recall in the top 100",
    "The share of hidden disease genes ranked that high among all new genes.",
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
    Metric("auroc", "AUROC", "How often a hidden disease gene outscores another gene. Chance is 0.5."),
    Metric(
        "auroc_within_strata",
        "AUROC among equally annotated genes",
        "The same among genes with about as many GO annotations, where being well studied helps less.",
    ),
    Metric("average_precision", "Average precision", "How clean the top of the ranking is."),
)
# The ensemble's figures in results/benchmarks/disease_time_split.tsv, to which a test holds them.
BACK_TEST = {
    NO_KNOWN_DISEASE: {"hits_per_100": 5, "share_found": 0.09},
    OTHER_DISEASE: {"hits_per_100": 2, "share_found": 0.06},
}
EXPECT_LESS = (
    "Expect less: known genes are easier to find. In a test on eight human phenotypes as known in 2020, about "
    "{hits_per_100} of the first 100 genes with no known disease were confirmed by 2025."
)


def disease_section(
    study: Study, genes: pd.DataFrame, mapper: GeneMapper, is_one_of_many: bool = False
) -> Section:
    """`genes` and `mapper` are the genome's. A study of one set among many takes less room on the page."""
    ranking = study.table("ranking.tsv")
    lists = list(LIST_TITLES) if "list" in ranking else []
    paired_wins = study.table("comparison.tsv").groupby("metric")["beats"].all().to_dict()
    metrics = (RECALL, *(LIST_RECALLS if lists else ()), *GENOME_METRICS)
    facts: dict[str, Any] = accuracy_facts(study, metrics, paired_wins) | {
        "genes": len(ranking),
        "known": ranking["known"].sum(),
        "candidates": ranking["candidate_rank"].count() if "candidate_rank" in ranking else 0,
        "unranked": _unranked_candidates(study) if "candidate_rank" in ranking else {},
        "detailed": MOST_DETAILED,
        "has_all_reasons": not is_one_of_many,
        "lists": {name: _list_facts(study, name, paired_wins) for name in lists},
        "left_out": _left_out(study),
        "back_test": BACK_TEST,
    }
    summary = _summary(study, facts["comparisons"][0], ranking)
    page_data = embedded_ranking(study, ranking, genes, mapper, is_one_of_many)
    return study_section("disease", "disease", study, summary, facts, disease_figures(study), page_data)


def _summary(study: Study, recall: Comparison, ranking: pd.DataFrame) -> Summary:
    new, known = ranking[~ranking["known"]], ranking["known"].sum()
    lines = {EVIDENCE: f"{study.evidence}.", LEARNT_FROM: _known_genes(study, known)}
    if known < LEAST_KNOWN:
        lines[HOW_OFTEN] = FEW_GENES_BENCHMARK
    if recall.outcome != "unmeasured":
        if is_time_split := "later_associations" in study.settings["evaluation"]:
            test = f"Of the genes that a later release added, {recall.own.value:.0%} were"
        else:
            test = f"When known genes were hidden, {recall.own.value:.0%} of them came back"
        lines[HOW_OFTEN] = f"{test} among the first {TOP}; by chance, {min(TOP / len(new), 1):.1%} would."
        if recall.baseline:
            lines[AGAINST] = (
                f"The best was {study.phrase(recall.baseline.method)}: {recall.baseline.value:.0%}."
            )
        if not is_time_split:
            lines["New genes"] = EXPECT_LESS.format(**BACK_TEST[NO_KNOWN_DISEASE])
    return Summary(recall.outcome, recall.conclusion, lines, _first_genes(new))


def _first_genes(new: pd.DataFrame) -> list[str]:
    """Of the list that the study opens on."""
    if "candidate_rank" in new:
        new = new[new["candidate_rank"].notna()]
    elif "list" in new:
        new = new[new["list"] == NO_KNOWN_DISEASE]
    return [f"First new genes: {', '.join(new['gene'].head(5))}"] if len(new) else []


def _known_genes(study: Study, count: int) -> str:
    genes = "1 known gene" if count == 1 else f"{count:,} known genes"
    if phenotype := study.said_of("known").get("phenotype"):
        genes += f" of {phenotype}"
    files = [
        file for key, file in study.settings["known"].items() if key in ("gene_list", "associations", "sets")
    ]
    return f"{genes} ({study.origin('known', files[0]) if files else 'listed in the config'})."


def _left_out(study: Study) -> list[str]:
    """Of the known genes' links, as in `491 Orphanet links`."""
    rows = study.inputs.query("input == 'known' and count > 0")
    rows = rows[rows["what"].str.contains("links.* left out$|^excluded genes")]
    kinds = rows["what"].str.removesuffix(" left out")
    return [f"{count:,.0f} {kind}" for kind, count in zip(kinds, rows["count"], strict=True)]


def _list_facts(study: Study, name: str, paired_wins: dict[str, bool]) -> dict[str, Any]:
    hits = Metric(f"hits_per_100_{name}", LIST_TITLES[name], "")
    return {
        "title": LIST_TITLES[name],
        "hits": compared(study, hits, paired_wins.get(f"recall_at_100_{name}")),
    }


def _unranked_candidates(study: Study) -> dict[str, list[str]]:
    """By the reason why."""
    candidates = study.text_table("candidates.tsv")
    return candidates[candidates["not_ranked"] != ""].groupby("not_ranked")["gene"].agg(list).to_dict()
