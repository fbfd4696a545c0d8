"""A function study's part of the report."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import FEWEST_IN_BAND, RARE, TOLERANCE
from genelore.report import figures
from genelore.report.function_lookup import embedded, read_predictions
from genelore.report.page import Section, columns_of, study_section
from genelore.report.study import Study
from genelore.report.verdict import Metric
from genelore.studies.function.best_predictions import LISTS, UNANNOTATED
from genelore.studies.function.data import FunctionData

METRICS = (
    Metric("ap_micro", "Average precision", "How well all gene-term pairs are ordered. 1 is perfect."),
    Metric(
        "ap_per_term", "Average precision per term", "The same within each term, so rare terms count fully."
    ),
    Metric("fmax", "Fmax", "The best balance of precision and recall per gene, as in the CAFA challenge."),
    Metric("h_f1_micro", "Hierarchical F1", "Precision and recall at a cut-off fixed before the test."),
)
FEWEST_IN_PLOT = 20
# The ensemble's lists of 200 in results/benchmarks/function_lists.tsv. A test holds these to that table.
BACK_TEST = {
    "unannotated": {
        "confirmed_later": 13,
        "with_rate": 37,
        "with_rate_expected": 19,
        "with_rate_confirmed": 12,
    },
    "extra_terms": {"confirmed_later": 6},
}


def function_section(study: Study, data: FunctionData) -> Section:
    terms = study.table("terms.tsv", study.first_method)
    predictions = read_predictions(study.folder / "predictions.tsv.gz", data)
    best = study.table("best_predictions.tsv")
    listed = best.assign(
        gene=pd.Index(data.genes).get_indexer(best["gene"]), term=data.hierarchy.positions(best["term"])
    )
    shown = embedded(predictions, data, listed)
    facts = {
        "genes": len(data.genes),
        "terms": len(data.hierarchy),
        "aspects": [aspect for aspect in pd.unique(data.hierarchy.aspects) if aspect],
        "annotated": np.count_nonzero(data.labels.sum(axis=1)),
        "grouped": data.groups is not None,
        "predictions": len(predictions),
        "embedded": len(shown),
        "calibration": calibration_checks(study.table("calibration.tsv")),
        "has_paralogs": bool(data.paralogs is not None or data.groups is not None),
        "tolerance": TOLERANCE,
        "fewest_in_band": FEWEST_IN_BAND,
        "rare": RARE,
        "yeast": BACK_TEST,
        "lists": {name: _list_facts(best[best["list"] == name]) for name in LISTS},
    }
    first = listed[listed["list"] == UNANNOTATED].head(3)
    names = zip(_gene_names(data)[first["gene"]], first["name"], strict=True)
    return study_section(
        "function",
        study,
        METRICS,
        highlights=[f"{gene}: {term}" for gene, term in names],
        figures=_figures(study, terms),
        data=_explorer_data(data, terms, shown, listed) | {"realGenes": "arff" not in study.settings},
        facts=facts,
        paired_wins={},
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
            "first_annotated": len(decided),
            "first_confirmed": int(decided["confirmed_later"].sum()),
        }
    return facts


def _figures(study: Study, terms: pd.DataFrame) -> dict[str, str]:
    looks = figures.method_looks(study.methods, study.baselines)
    curves, bins = study.table_by_method("precision_recall.tsv"), study.table_by_method("calibration.tsv")
    bins = {name: table[table["predictions"] >= FEWEST_IN_PLOT] for name, table in bins.items()}
    drawn = {
        "precision_recall": figures.curves(
            curves, "recall", "precision", looks, xlabel="Recall", ylabel="Precision", xlim=(0, 1)
        ),
        "calibration": figures.calibration(bins, looks, xlabel="Score", ylabel="Share that is annotated"),
        "terms": figures.terms_against_chance(
            terms, xlabel="Prior (share of genes with the term)", ylabel="Average precision of the term"
        ),
    }
    weights = study.table("source_weights.tsv", study.first_method).set_index("source")["weight"]
    if len(weights) > 1:
        drawn["sources"] = figures.bars(weights.sort_values(ascending=False), "{:.2f}", xlabel="Share")
    return drawn


def _gene_names(data: FunctionData) -> np.ndarray:
    return np.where(data.symbols == "", data.genes, data.symbols)


def _explorer_data(
    data: FunctionData, terms: pd.DataFrame, shown: pd.DataFrame, listed: pd.DataFrame
) -> dict[str, Any]:
    """Scores are thousandths, and predictions are in the order of genes and terms, which packs well."""
    parents = data.hierarchy.parents
    shown = shown.sort_values(["gene", "term"])
    return {
        "genes": {"id": data.genes.tolist(), "name": _gene_names(data).tolist()},
        "terms": columns_of(
            terms[["term", "name", "aspect", "prior", "ap"]].assign(
                genes=data.labels.sum(axis=0),
                parents=[each.tolist() for each in np.split(parents.indices, parents.indptr[1:-1])],
            )
        ),
        "predictions": columns_of(_in_thousandths(shown.drop(columns="gain"))),
        "best": columns_of(_in_thousandths(listed.drop(columns=["symbol", "name", "aspect"]))),
    }


def _in_thousandths(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(score=(table["score"] * 1000).round().astype(int))
