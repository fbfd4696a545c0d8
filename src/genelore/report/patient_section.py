"""The part of the report on a patient or a cohort."""

from importlib import metadata

import pandas as pd

from genelore.report.page import TEMPLATES, Section, columns_of, packed
from genelore.report.study import Study
from genelore.studies.disease.gene_lists import LIST_TITLES, NO_KNOWN_DISEASE
from genelore.studies.disease.patient_lists import MATCH

TITLES = {MATCH: "Known disease genes, by match"} | LIST_TITLES
FOR_RESEARCH = "For research, not for diagnosis."
# From results/benchmarks/patients.tsv, to which a test holds it.
BENCHMARK = (
    "On published cases, with the knowledge of 2020: a known disease's gene was among the first 10 matches "
    "in 70% of 64 cases, and a gene with no known disease among the first 100 of its list in 22% of 67."
)
ROWS_ON_PAGE, LEAST_ROWS_OF_LIST = 20_000, 10


def patient_section(study: Study) -> Section:
    cases, metrics = study.table("cases.tsv").fillna({"unused_terms": ""}), study.table("metrics.tsv")
    lists = pd.concat([study.table("match_list.tsv").assign(list=MATCH), study.table("discovery_lists.tsv")])
    shown = max(ROWS_ON_PAGE // (len(TITLES) * len(cases)), LEAST_ROWS_OF_LIST)
    lists = lists.groupby(["case", "list"]).head(shown).round(2)
    solved = _solved_lines(metrics)
    html = TEMPLATES.get_template("patients.html").render(
        study=study,
        version=metadata.version("genelore"),
        cases=len(cases),
        for_research=FOR_RESEARCH,
        benchmark=BENCHMARK,
        solved=solved,
        inputs=study.table("inputs.tsv").astype(object).fillna("").to_dict("records"),
        data=packed({"cases": columns_of(cases), "genes": columns_of(lists), "titles": TITLES}),
    )
    headlines = _first_genes(cases, lists) if len(cases) == 1 else [f"{len(cases):,} cases.", *solved]
    return Section("disease", study.name, "unmeasured", FOR_RESEARCH, [*headlines, BENCHMARK], [], html, {})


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
                f"{title}: the causal gene was among the first 10 in {own['value']:.0%} ({own['low']:.0%} to "
                f"{own['high']:.0%}) of your {own['note']} that are solved and belong here; by chance, {chance:.1%}."
            )
    return lines
