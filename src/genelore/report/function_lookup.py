"""Which of a function study's predictions can be looked up in the report."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from genelore.report.study import unguarded
from genelore.studies.function.best_predictions import information_gain
from genelore.studies.function.data import FunctionData

NEW, OTHER_EVIDENCE, ANNOTATED_LATER, KNOWN = range(4)
MOST_EMBEDDED = 800_000


def read_predictions(path: Path, data: FunctionData) -> pd.DataFrame:
    """`gene term score status gain`, with genes and terms as positions in `data`."""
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
    score = table["score"].to_numpy()
    gain = information_gain(score, data.prior.astype(np.float32)[terms])
    return pd.DataFrame({"gene": genes, "term": terms, "score": score, "status": status, "gain": gain})


def embedded(predictions: pd.DataFrame, data: FunctionData, listed: pd.DataFrame) -> pd.DataFrame:
    """All predictions if they fit. Else each gene's best by gain, and each term's best known and new genes.

    The `listed` pairs, of `gene term`, are always kept.
    """
    if len(predictions) <= MOST_EMBEDDED:
        return predictions
    per_gene = max(1, MOST_EMBEDDED * 2 // 3 // len(data.genes))
    per_term = max(1, MOST_EMBEDDED // 6 // len(data.hierarchy))
    term_and_side = predictions["term"] * 2 + (predictions["status"] == KNOWN)
    kept = _among_best(predictions["gain"], predictions["gene"], per_gene)
    kept |= _among_best(predictions["score"], term_and_side, per_term)
    of_listed_genes = predictions.loc[
        predictions["gene"].isin(listed["gene"]), ["gene", "term"]
    ].reset_index()
    kept[of_listed_genes.merge(listed[["gene", "term"]])["index"]] = True
    return predictions[kept]


def _among_best(values: pd.Series, groups: pd.Series, count: int) -> np.ndarray:
    order = np.argsort(-values.to_numpy(), kind="stable")
    kept = np.empty(len(order), dtype=bool)
    kept[order] = groups.iloc[order].groupby(groups.to_numpy()[order]).cumcount() < count
    return kept


def _positions(column: pd.Series, names: np.ndarray) -> np.ndarray:
    positions = pd.Index(names).get_indexer(unguarded(column.cat.categories.astype("str")))
    return positions.astype(np.int32)[column.cat.codes]
