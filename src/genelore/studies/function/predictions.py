"""Scores as the long table that users read, and in CAFA's format."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores, gather

LOWEST_SCORE = 0.01
CAFA_TERMS_PER_GENE = 1500


def prediction_table(
    genes: np.ndarray, hierarchy: Hierarchy, scores: np.ndarray, known: sparse.csr_array | None = None
) -> pd.DataFrame:
    """`gene term name aspect score known`, with each gene's best terms first."""
    rows, columns = np.nonzero(scores >= LOWEST_SCORE)
    values = scores[rows, columns]
    order = np.lexsort((-values, rows))
    rows, columns = rows[order], columns[order]
    return pd.DataFrame(
        {
            "gene": pd.Categorical.from_codes(rows, genes),
            "term": pd.Categorical.from_codes(columns, hierarchy.terms),
            "name": pd.Categorical(hierarchy.names)[columns],
            "aspect": pd.Categorical(hierarchy.aspects)[columns],
            "score": values[order].round(4),
            "known": known is not None and known.toarray()[rows, columns],
        }
    )


def study_predictions(data: FunctionData, folds: list[FoldScores]) -> pd.DataFrame:
    """Every gene, from the fold that held it out. NOT annotations are never predicted."""
    rows, scores, _ = gather(folds)
    scores[data.negated[rows].nonzero()] = 0
    table = prediction_table(data.genes[rows], data.hierarchy, data.hierarchy.cap(scores), data.labels[rows])
    genes, terms = table["gene"].cat.codes, table["term"].cat.codes
    return table.assign(
        symbol=pd.Categorical(data.symbols[rows])[genes],
        known_by_other_evidence=(data.by_other_evidence > data.labels)[rows].toarray()[genes, terms],
    )


def cafa_table(predictions: pd.DataFrame) -> pd.DataFrame:
    """Within CAFA's limit on terms per gene."""
    return predictions[["gene", "term", "score"]].groupby("gene", observed=True).head(CAFA_TERMS_PER_GENE)
