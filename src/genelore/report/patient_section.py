"""The part of the report on a patient or a cohort."""

import pandas as pd

from genelore.genes.mapper import GeneMapper
from genelore.inputs.candidates import OWN_COLUMN
from genelore.report.embedded_genes import embedded_genome, gene_positions
from genelore.report.packing import Tree
from genelore.report.section import AGAINST, EVIDENCE, HOW_OFTEN, LEARNT_FROM, Section, Summary, study_section
from genelore.report.study import Study
from genelore.studies.disease.gene_lists import LIST_TITLES, NO_KNOWN_DISEASE, other_diseases
from genelore.studies.disease.patient_lists import MATCH

TITLES = {MATCH: "Known disease genes"} | LIST_TITLES
FOR_RESEARCH = "For research, not for diagnosis."
# From results/benchmarks/patients.tsv, to which a test holds them.
BENCHMARK = (
    "On published cases, with the knowledge of 2020: a known disease's gene was among the first 10 matches "
    "in 70% of 64 cases, and a gene with no known disease among the first 100 of its list in 22% of 67."
)
SIMPLE_METHODS = (
    "On the same cases, a plain similarity of phenotypes (Phrank) had 61% among its first 10, and a ranking by "
    "intolerance of missense variants had 0% among its first 100."
)
ROWS_ON_PAGE, LEAST_ROWS_OF_LIST = 20_000, 10
MOST_SCORES = 500_000


def patient_section(study: Study, genes: pd.DataFrame, mapper: GeneMapper, links: pd.DataFrame) -> Section:
    """`genes` and `mapper` are the genome's, and `links` are those of its genes to diseases."""
    cases = study.table("cases.tsv").fillna({"unused_terms": ""})
    lists = pd.concat(
        [_listed(study, "match_list.tsv").assign(list=MATCH), _listed(study, "discovery_lists.tsv")]
    )
    shown = max(ROWS_ON_PAGE // (len(TITLES) * len(cases)), LEAST_ROWS_OF_LIST)
    is_shown = lists.groupby(["case", "list"]).cumcount() < shown
    facts = {"cases": len(cases), "titles": TITLES, "shown": None if is_shown.all() else shown}
    lists = lists[is_shown]
    page_data = embedded_genome(genes, mapper) | {
        "cases": cases,
        "lists": lists.drop(columns="name").assign(gene=gene_positions(lists["gene"], genes)),
        "scores": _all_scores(study, genes, len(cases)),
    }
    page_data["genes"]["diseases"] = other_diseases(links, links[:0]).reindex(genes["gene"])
    summary = _summary(study, cases, lists)
    return study_section("disease", "patients", study, summary, facts, {}, page_data)


def _summary(study: Study, cases: pd.DataFrame, lists: pd.DataFrame) -> Summary:
    origin = study.origin("known", study.settings["other_diseases"])
    lines = {
        LEARNT_FROM: f"The phenotypes of known diseases ({origin}).",
        EVIDENCE: f"For genes that do not match: {study.evidence}.",
        HOW_OFTEN: BENCHMARK,
        AGAINST: SIMPLE_METHODS,
    }
    if solved := _solved_lines(study.metrics):
        lines["Your solved cases"] = " ".join(solved)
    highlights = _first_genes(cases, lists) if len(cases) == 1 else [f"{len(cases):,} cases."]
    return Summary("unmeasured", FOR_RESEARCH, lines, highlights)


def _listed(study: Study, file: str) -> pd.DataFrame:
    return study.table(file).assign(**study.text_table(file, OWN_COLUMN))


def _all_scores(study: Study, genes: pd.DataFrame, cases: int) -> Tree:
    """For a few cases, so that any pasted gene can be ranked. Cases are in their order."""
    scores: Tree = {"match": {}, "discovery": {}}
    if cases * len(genes) > MOST_SCORES:
        return scores
    for kind in scores:
        table = pd.read_parquet(study.folder / f"{kind}.parquet").reindex(genes["gene"])
        scores[kind] = table.astype(float).round(2).set_axis(range(cases), axis=1)
    return scores


def _first_genes(cases: pd.DataFrame, lists: pd.DataFrame) -> list[str]:
    lines = list(filter(None, cases["note"]))
    first = {
        "Best matches": lists["fits"].eq(True),
        "Most alike among genes with no known disease": (lists["list"] == NO_KNOWN_DISEASE)
        & (lists["score"] > 1),
    }
    return lines + [
        f"{title}: {', '.join(lists['gene'][rows][:5]) or 'none'}" for title, rows in first.items()
    ]


def _solved_lines(metrics: pd.DataFrame) -> list[str]:
    lines = []
    for name, title in TITLES.items():
        rows = metrics[metrics["metric"] == f"top_10_{name}"].set_index("method")
        if len(rows):
            own, chance = rows.loc["genelore"], rows["value"]["chance"]
            lines.append(
                f"{title}: the cause was among the first 10 in {own['value']:.0%} of {own['note']} "
                f"(95% interval {own['low']:.0%} to {own['high']:.0%}; by chance, {chance:.1%})."
            )
    return lines
