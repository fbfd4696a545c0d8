"""Scores as the long table that users read, and in CAFA's format. It can have tens of millions of rows."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.tsv import table_writer

LOWEST_SCORE, LOWEST_OF_CHOSEN = 0.01, 0.0001
CAFA_TERMS_PER_GENE = 1500
GENES_AT_ONCE = 4000


def prediction_table(
    genes: np.ndarray,
    hierarchy: Hierarchy,
    scores: np.ndarray,
    known: sparse.csr_array,
    lowest: np.ndarray | float = LOWEST_SCORE,
) -> pd.DataFrame:
    """`gene term name aspect score known`, with each gene's best terms first."""
    rows, columns = np.nonzero(scores >= lowest)
    columns_by_gene = np.split(columns, np.searchsorted(rows, range(1, len(genes))))  # views of `columns`
    for terms, row in zip(columns_by_gene, scores, strict=False):
        terms[:] = terms[np.argsort(-row[terms], kind="stable")]
    return pd.DataFrame(
        {
            "gene": pd.Categorical.from_codes(rows, genes),
            "term": pd.Categorical.from_codes(columns, hierarchy.terms),
            "name": pd.Categorical(hierarchy.names)[columns],
            "aspect": pd.Categorical(hierarchy.aspects)[columns],
            "score": scores[rows, columns].round(4),
            "known": known.toarray()[rows, columns],
        }
    )


def lowest_scores(data: FunctionData) -> np.ndarray | float:
    """A chosen term may be so rare that no gene would reach the usual limit."""
    if data.chosen is None:
        return LOWEST_SCORE
    return np.where(data.chosen, LOWEST_OF_CHOSEN, LOWEST_SCORE).astype(np.float32)


def without_negated(data: FunctionData, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """NOT annotations are never predicted."""
    scores = scores.copy()
    scores[data.negated[rows].nonzero()] = 0
    return data.hierarchy.cap(scores)


def study_predictions(data: FunctionData, rows: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    scores = without_negated(data, rows, scores)
    table = prediction_table(data.genes[rows], data.hierarchy, scores, data.labels[rows], lowest_scores(data))
    genes, terms = table["gene"].cat.codes, table["term"].cat.codes
    return table.assign(
        symbol=pd.Categorical(data.symbols[rows])[genes],
        known_by_other_evidence=(data.by_other_evidence[rows] > data.labels[rows]).toarray()[genes, terms],
    )


def function_predictions(data: FunctionData, folds: FoldScores) -> Iterator[pd.DataFrame]:
    """Every gene, from the fold that held it out, in chunks of genes."""
    for genes in chunks(len(folds.rows), GENES_AT_ONCE):
        yield study_predictions(data, folds.rows[genes], folds.scores[genes])


def listed_scores(data: FunctionData, folds: FoldScores) -> sparse.csr_array:
    """The scores of `function_predictions`, as a matrix over all the study's genes."""
    parts = []
    for genes in chunks(len(folds.rows), GENES_AT_ONCE):
        scores = without_negated(data, folds.rows[genes], folds.scores[genes])
        listed = scores >= lowest_scores(data)
        starts = np.append(0, listed.sum(axis=1).cumsum()).astype(np.int32)
        terms = np.broadcast_to(np.arange(scores.shape[1], dtype=np.int32), scores.shape)[listed]
        parts.append(sparse.csr_array((scores[listed].round(4), terms, starts), scores.shape))
    scores = sparse.vstack(parts)
    return scores if len(folds.rows) == len(data.genes) else data.to_all_genes(folds.rows) @ scores


def write_predictions(parts: Iterable[pd.DataFrame], path: Path | str, cafa_path: Path | str) -> None:
    with table_writer(path, "%.4g") as write, table_writer(cafa_path, "%.3g", header=False) as write_cafa:
        for predictions in parts:
            write(predictions)
            write_cafa(cafa_rows(predictions))


def cafa_rows(predictions: pd.DataFrame) -> pd.DataFrame:
    return predictions[["gene", "term", "score"]].groupby("gene", observed=True).head(CAFA_TERMS_PER_GENE)
