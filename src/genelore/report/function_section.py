"""A function study's part of the report."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import FEWEST_IN_BAND, RARE, TOLERANCE
from genelore.ontology.annotations import pair_matrix
from genelore.report import figures
from genelore.report.comparison import Comparison, Metric
from genelore.report.embedded_lookup import embedded_lookup
from genelore.report.packing import Tree, compact
from genelore.report.section import EVIDENCE, LEARNT_FROM, Section, Summary, accuracy_facts, study_section
from genelore.report.study import Study
from genelore.report.term_accuracy import term_accuracy
from genelore.studies.function.best_predictions import LISTS, UNANNOTATED
from genelore.studies.function.data import FunctionData
from genelore.studies.function.lookup import Lookup
from genelore.studies.function.predictions import LOWEST_SCORE

METRICS = (
    Metric("ap_micro", "Average precision", "How well all gene-term pairs are ordered. 1 is perfect."),
    Metric(
        "ap_per_term", "Average precision per term", "The same within each term, so rare terms count fully."
    ),
    Metric("fmax", "Fmax", "The best balance of precision and recall per gene, as in the CAFA challenge."),
    Metric("h_f1_micro", "Hierarchical F1", "Precision and recall at a cut-off fixed before the test."),
)
FEWEST_IN_PLOT = 20
BEST_COLUMNS = [
    "list",
    "rank",
    "annotated",
    "has_paralog",
    "like_genes",
    "like_genes_right",
    "confirmed_later",
]
# The ensemble's lists of 200 in results/benchmarks/function_lists.tsv. A test holds these to that table.
BACK_TEST = {
    "unannotated": {
        "confirmed_later": 11,
        "first_annotated_later": 38,
        "first_confirmed": 11,
        "with_rate": 38,
        "with_rate_expected": 19,
        "with_rate_confirmed": 11,
    },
    "extra_terms": {"confirmed_later": 4},
}


def function_section(study: Study, data: FunctionData, lookup: Lookup) -> Section:
    terms, best = study.table("terms.tsv", study.first_method), study.table("best_predictions.tsv")
    page_data = _page_data(study, data, lookup, terms, best)
    facts: dict[str, Any] = accuracy_facts(study, METRICS) | {
        "genes": len(data.genes),
        "terms": len(data.hierarchy),
        "aspects": [aspect for aspect in pd.unique(data.hierarchy.aspects) if aspect],
        "annotated": np.count_nonzero(data.labels.sum(axis=1)),
        "grouped": data.groups is not None,
        "limits": page_data["limits"],
        "calibration": calibration_checks(study.table("calibration.tsv")),
        "has_paralogs": bool(data.paralogs is not None or data.groups is not None),
        "tolerance": TOLERANCE,
        "fewest_in_band": FEWEST_IN_BAND,
        "rare": RARE,
        "yeast": BACK_TEST,
        "lists": {name: _list_facts(best[best["list"] == name]) for name in LISTS},
    }
    summary = _summary(study, facts["comparisons"][0], best[best["list"] == UNANNOTATED])
    return study_section("function", "function", study, summary, facts, _figures(study, terms), page_data)


def _summary(study: Study, comparison: Comparison, unannotated: pd.DataFrame) -> Summary:
    if "arff" in study.settings:
        test = "On the benchmark's test genes"
    elif "later_annotations" in study.settings["evaluation"]:
        test = "For the genes that a later release first annotated"
    else:
        test = "For annotated genes whose annotations were hidden"
    lines = _sources(study) | term_accuracy(study, test)
    if comparison.outcome != "unmeasured" and len(unannotated):
        lines["New predictions"] = _expect_less(_list_facts(unannotated))
    first = unannotated.head(3)
    pairs = ", ".join(first["symbol"].mask(first["symbol"] == "", first["gene"]) + " (" + first["name"] + ")")
    return Summary(
        comparison.outcome, comparison.conclusion, lines, [f"First in the list: {pairs}"] if pairs else []
    )


def _sources(study: Study) -> dict[str, str]:
    if "arff" in study.settings:
        origin = study.origin("train", study.settings["arff"]["train"])
        return {EVIDENCE: f"The attributes of a benchmark ({origin})."}
    codes, origin = study.settings["evidence"], study.origin("annotations", study.settings["annotations"])
    evidence = codes.replace("all", "any") if isinstance(codes, str) else ", ".join(codes)
    others = ", and those of other species" if "reference" in study.settings else ""
    return {
        EVIDENCE: f"{study.evidence}.",
        LEARNT_FROM: f"Annotations with {evidence} evidence ({origin}){others}.",
    }


def _expect_less(later: dict[str, int]) -> str:
    """What became of the list of genes without an annotation: in the study's own time split, or else in yeast."""
    is_own = "first_confirmed" in later
    test, counts = ("Here", later) if is_own else ("In yeast as known in 2017", BACK_TEST[UNANNOTATED])
    right, annotated = counts["first_confirmed"], counts["first_annotated_later"]
    return (
        f"Expect less: those figures include broad terms. {test}, {right} of the {annotated} listed genes "
        "that were later annotated got the term."
    )


def calibration_checks(calibration: pd.DataFrame) -> list[dict[str, Any]]:
    """For each kind of gene and term: its well-filled band that is furthest off, and the highest score checked.

    A mean error would hide the few high scores that matter.
    """
    filled = calibration[calibration["predictions"] >= FEWEST_IN_BAND]
    checks = []
    for _, bands in filled.groupby(["has_paralog", "terms"]):
        gaps = (bands["score"] - bands["observed"]).abs()
        summary = {"holds": gaps.max() <= TOLERANCE, "highest": bands["score"].max()}
        checks.append(bands.loc[gaps.idxmax()].to_dict() | summary)
    return checks


def _list_facts(rows: pd.DataFrame) -> dict[str, int]:
    """In a time split, what became of the list."""
    facts = {"rows": len(rows)}
    if "confirmed_later" in rows:
        decided = rows[rows["first_annotated_later"].astype(bool)]
        facts |= {
            "confirmed": int(rows["confirmed_later"].sum()),
            "first_annotated_later": len(decided),
            "first_confirmed": int(decided["confirmed_later"].sum()),
        }
    return facts


def _figures(study: Study, terms: pd.DataFrame) -> dict[str, str]:
    looks = figures.method_looks(study.methods, study.baselines)
    curves, bins = study.table_by_method("precision_recall.tsv"), study.table_by_method("calibration.tsv")
    bins = {name: table[table["predictions"] >= FEWEST_IN_PLOT] for name, table in bins.items()}
    axes = {"recall": figures.share_axis("Recall"), "precision": figures.share_axis("Precision")}
    drawn = {
        "precision_recall": figures.curves(curves, axes, looks),
        "calibration": figures.calibration(bins, looks),
        "terms": figures.terms_against_chance(terms),
    }
    weights = study.table("source_weights.tsv", study.first_method).set_index("source")["weight"]
    if len(weights) > 1:
        drawn["sources"] = figures.bars(weights.sort_values(ascending=False), "{:.2f}", "Share")
    return drawn


def _page_data(
    study: Study, data: FunctionData, lookup: Lookup, terms: pd.DataFrame, best: pd.DataFrame
) -> Tree:
    listed = best.filter(BEST_COLUMNS).assign(
        gene=pd.Index(data.genes).get_indexer(best["gene"]), term=data.hierarchy.positions(best["term"])
    )
    wanted, later = pair_matrix(listed, data.labels.shape), data.truth > data.labels
    page_data = embedded_lookup(lookup, LOWEST_SCORE, wanted, later)
    page_data["terms"] |= {"ap": terms["ap"], "chance": terms["prior"]}
    if lookup.only_learnt_from is not None:
        page_data["onlyLearntFrom"] = compact(lookup.only_learnt_from)
    return page_data | {"best": listed, "hasRealGenes": "arff" not in study.settings}
