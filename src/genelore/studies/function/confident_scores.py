"""A study's confident scores, each with the kind of gene and term that it is for."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.calibration import CONFIDENT, RARE
from genelore.matrices import values_at
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.predictions import GENES_AT_ONCE, without_negated


def confident_scores(data: FunctionData, folds: FoldScores) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scores over 0.1 that users are shown, and those of annotated genes whose labels were hidden.

    Folds that keep paralogs together never hide a gene from a model that knows its paralog. Such genes
    then come from the last model's own leave-one-out scores, if the method has any.
    """
    parts = []
    for genes in chunks(len(folds.rows), GENES_AT_ONCE):
        scores = without_negated(data, folds.rows[genes], folds.scores[genes])
        rows, terms = np.nonzero(scores > CONFIDENT)
        parts.append(_described(data, folds.rows[genes][rows], terms, scores[rows, terms]))
    shown = _with_paralogs(pd.concat(parts, ignore_index=True), has_annotated_paralog(data, data.fold))
    hidden = shown[shown["annotated"]]
    if folds.leave_one_out is None or data.groups is None:
        return shown, hidden
    cells = sparse.coo_array(folds.leave_one_out)
    alone = _described(data, cells.row, cells.col, cells.data)
    alone = _with_paralogs(alone, has_annotated_paralog(data, np.arange(len(data.genes))))
    return shown, pd.concat([hidden[~hidden["has_paralog"]], alone[alone["has_paralog"]]], ignore_index=True)


def has_annotated_paralog(data: FunctionData, fold: np.ndarray) -> np.ndarray:
    """Genes by aspects: whether a close paralog outside the gene's fold is annotated in the aspect.

    Without sequences, the study's own groups stand for paralogs.
    """
    groups = data.groups if data.paralogs is None else data.paralogs
    if groups is None:
        return np.zeros(data.annotated_aspects.shape, dtype=bool)
    annotated = pd.DataFrame(data.annotated_aspects, dtype=int)
    in_group, in_own_fold = (annotated.groupby(keys).transform("sum") for keys in (groups, [groups, fold]))
    return (in_group > in_own_fold).to_numpy()


def _described(data: FunctionData, genes: np.ndarray, terms: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    aspects = data.hierarchy.aspect_of_term[terms]
    return pd.DataFrame(
        {
            "gene": genes.astype(np.int32),
            "term": terms.astype(np.int32),
            "aspect": aspects.astype(np.int8),
            "score": scores,
            "is_rare": data.prior[terms] < RARE,
            "annotated": data.annotated_aspects[genes, aspects],
            "known": values_at(data.labels, genes, terms),
            "by_other_evidence": values_at(data.by_other_evidence, genes, terms),
        }
    )


def _with_paralogs(cells: pd.DataFrame, has_paralog: np.ndarray) -> pd.DataFrame:
    return cells.assign(has_paralog=has_paralog[cells["gene"], cells["aspect"]])
