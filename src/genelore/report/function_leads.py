"""Which of a function study's predictions the report shows, and which it puts first."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from genelore.report.study import unguarded
from genelore.studies.function.data import FunctionData

NEW, OTHER_EVIDENCE, ANNOTATED_LATER, KNOWN = range(4)
LEADS, LEADS_PER_TERM, LEAST_AUROC = 200, 2, 0.6
RECORD_GENES = 20
MOST_EMBEDDED = 800_000


def read_predictions(path: Path, data: FunctionData) -> pd.DataFrame:
    """`gene term score status gain`, with genes and terms as positions in `data`.

    The gain, score * log2(score / prior), is large for a high score on a rare term. Along a path it
    peaks at the most specific term that the score still supports.
    """
    names = pa.dictionary(pa.int32(), pa.string())
    types = {"gene": names, "term": names, "score": pa.float32(), "known_by_other_evidence": pa.bool_()}
    table = csv.read_csv(
        path,
        csv.ReadOptions(use_threads=False),
        csv.ParseOptions(delimiter="\t", newlines_in_values=True),
        csv.ConvertOptions(column_types=types, include_columns=list(types)),
    ).to_pandas(use_threads=False)
    genes, terms = _positions(table["gene"], data.genes), _positions(table["term"], data.hierarchy.terms)
    known, later = (labels.toarray()[genes, terms] for labels in (data.labels, data.truth))
    status = np.select(
        [known, later, table["known_by_other_evidence"]], [KNOWN, ANNOTATED_LATER, OTHER_EVIDENCE]
    )
    annotated = data.hierarchy.has_aspects(data.labels).sum(axis=0)[data.hierarchy.aspect_of_term]
    prior = np.maximum(data.labels.sum(axis=0), 1) / np.maximum(annotated, 1)
    score = table["score"].to_numpy()
    gain = score * np.log2(score / prior[terms].astype(np.float32))
    return pd.DataFrame({"gene": genes, "term": terms, "score": score, "status": status, "gain": gain})


def best_new(predictions: pd.DataFrame, data: FunctionData, terms: pd.DataFrame) -> pd.DataFrame:
    """Each gene's new term of highest gain, in the order of gain times the term's held-out average precision."""
    predictable = (terms["auroc"] >= LEAST_AUROC).to_numpy()[predictions["term"]]
    new = predictions[predictable & (predictions["status"] != KNOWN) & (predictions["gain"] > 0)]
    best = new.loc[new.groupby("gene")["gain"].idxmax()]
    best = best.iloc[
        np.argsort(-best["gain"].to_numpy() * terms["ap"].to_numpy()[best["term"]], kind="stable")
    ]
    leads = best.groupby(["term", "status"]).head(LEADS_PER_TERM).head(LEADS)
    return leads.join(_track_record(leads, predictions, data))


def _track_record(leads: pd.DataFrame, predictions: pd.DataFrame, data: FunctionData) -> pd.DataFrame:
    """Of the `tried` other annotated genes whose score for the term is closest to a lead's, `right` have it.

    It plays no part in choosing the leads, or the luckiest records would be the ones shown.
    """
    judged = predictions[predictions["term"].isin(leads["term"])]
    annotated = data.hierarchy.has_aspects(data.labels)
    judged = judged[annotated[judged["gene"], data.hierarchy.aspect_of_term[judged["term"]]]]
    pairs = leads.reset_index(names="lead").merge(judged, on="term", suffixes=("_lead", ""))
    pairs = pairs[pairs["gene"] != pairs["gene_lead"]]
    pairs = pairs[_among_best(-(pairs["score"] - pairs["score_lead"]).abs(), pairs["lead"], RECORD_GENES)]
    record = (pairs["status"] == KNOWN).groupby(pairs["lead"]).agg(right="sum", tried="size")
    return record.reindex(leads.index, fill_value=0)


def embedded(predictions: pd.DataFrame, data: FunctionData, leads: pd.DataFrame) -> pd.DataFrame:
    """All predictions if they fit. Else each gene's best by gain, and each term's best known and new genes."""
    if len(predictions) <= MOST_EMBEDDED:
        return predictions
    per_gene = max(1, MOST_EMBEDDED * 2 // 3 // len(data.genes))
    per_term = max(1, MOST_EMBEDDED // 6 // len(data.hierarchy))
    term_and_side = predictions["term"] * 2 + (predictions["status"] == KNOWN)
    kept = _among_best(predictions["gain"], predictions["gene"], per_gene)
    kept |= _among_best(predictions["score"], term_and_side, per_term)
    kept[leads.index] = True
    return predictions[kept]


def _among_best(values: pd.Series, groups: pd.Series, count: int) -> np.ndarray:
    order = np.argsort(-values.to_numpy(), kind="stable")
    kept = np.empty(len(order), dtype=bool)
    kept[order] = groups.iloc[order].groupby(groups.to_numpy()[order]).cumcount() < count
    return kept


def _positions(column: pd.Series, names: np.ndarray) -> np.ndarray:
    positions = pd.Index(names).get_indexer(unguarded(column.cat.categories.astype("str")))
    return positions.astype(np.int32)[column.cat.codes]
