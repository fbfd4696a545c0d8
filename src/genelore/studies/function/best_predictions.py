"""The three lists of best predictions, as the report shows them."""

import numpy as np
import pandas as pd

from genelore.evaluation.ranking import auroc
from genelore.matrices import values_at
from genelore.studies.function.calibration import calibration_by_kind
from genelore.studies.function.confident_scores import confident_scores
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.lookup import Lookup

UNANNOTATED, EXTRA_TERMS, OTHER_EVIDENCE = LISTS = ("unannotated", "extra_terms", "other_evidence")
ROWS_PER_LIST, ROWS_PER_TERM = 200, 2
LEAST_AUROC, AUROC_GENES = 0.6, 4000
LIKE_KIND = ["aspect", "has_paralog", "by_other_evidence", "is_rare"]
LIKE_SCORE, FEWEST_LIKE_GENES, MOST_LIKE_GENES = 0.1, 10, 50


def best_predictions(data: FunctionData, folds: FoldScores) -> dict[str, pd.DataFrame]:
    """The lists, and the calibration by kind of gene. Later annotations play no part in making either."""
    shown, hidden = confident_scores(data, folds)
    predictable = _term_aurocs(data, folds) >= LEAST_AUROC
    new = _informative(shown[~shown["known"]], data, predictable)
    best = _best_term_of_each_gene(new)
    unsupported = best[~best["by_other_evidence"]]
    candidates = {
        UNANNOTATED: unsupported[~unsupported["annotated"]],
        EXTRA_TERMS: unsupported[unsupported["annotated"]],
        OTHER_EVIDENCE: new[new["by_other_evidence"]],
    }
    rows = pd.concat([_top(cells).assign(list=name) for name, cells in candidates.items()], ignore_index=True)
    like = _best_term_of_each_gene(_informative(_of_little_annotated(hidden, data), data, predictable))
    return {
        "best_predictions": _named(rows.join(_hit_rates(rows, like)), data),
        "calibration": calibration_by_kind(data, hidden),
    }


def with_reasons(best: pd.DataFrame, lookup: Lookup) -> pd.DataFrame:
    """The lists with each gene's description and each prediction's reasons."""
    genes = pd.Index(lookup.genes.ids).get_indexer(best["gene"])
    terms = lookup.hierarchy.positions(best["term"])
    pairs = best[["score", "prior"]].assign(
        gene=genes, term=terms, aspect=lookup.hierarchy.aspect_of_term[terms]
    )
    reasons = lookup.reasons.explain(pairs)
    return best.assign(description=lookup.genes.descriptions[genes]).join(reasons)


def information_gain(scores: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Large for a high score on a rare term. Along a path it peaks at the most specific term that is still likely."""
    return scores * np.log2(scores / prior)


def _term_aurocs(data: FunctionData, folds: FoldScores) -> np.ndarray:
    """Of each term's held-out genes against a sample of the annotated genes that lack it."""
    aurocs = np.full(len(data.hierarchy), np.nan)
    by_term = data.labels[folds.rows].T.tocsr()
    for aspect, terms in enumerate(data.hierarchy.aspect_columns().values()):
        annotated = np.flatnonzero(data.annotated_aspects[folds.rows, aspect])
        sample = annotated[:: len(annotated) // AUROC_GENES + 1]
        for term, of_sample in zip(terms, folds.scores[sample].T[terms], strict=True):
            genes = by_term.indices[by_term.indptr[term] : by_term.indptr[term + 1]]
            scores = np.concatenate([folds.scores[genes, term], of_sample[~np.isin(sample, genes)]])
            aurocs[term] = auroc(np.arange(len(scores)) < len(genes), scores)
    return aurocs


def _informative(cells: pd.DataFrame, data: FunctionData, predictable: np.ndarray) -> pd.DataFrame:
    """The scores above their predictable term's prior, with the highest gain first."""
    cells = cells[predictable[cells["term"]]]
    cells = cells.assign(gain=information_gain(cells["score"].to_numpy(), data.prior[cells["term"]]))
    return cells[cells["gain"] > 0].sort_values("gain", ascending=False, kind="stable")


def _best_term_of_each_gene(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.drop_duplicates(["gene", "aspect", "has_paralog"])


def _top(cells: pd.DataFrame) -> pd.DataFrame:
    top = cells.drop_duplicates("gene").groupby("term").head(ROWS_PER_TERM).head(ROWS_PER_LIST)
    return top.assign(rank=np.arange(1, len(top) + 1))


def _of_little_annotated(hidden: pd.DataFrame, data: FunctionData) -> pd.DataFrame:
    """A gene's first annotations are few, so it is most like the half of the annotated genes with fewer terms."""
    in_aspect = data.hierarchy.aspect_of_term[:, None] == np.arange(data.annotated_aspects.shape[1])
    terms = pd.DataFrame(data.labels @ in_aspect.astype(int)).where(data.annotated_aspects)
    has_few = (terms <= terms.median()).to_numpy()
    return hidden[has_few[hidden["gene"], hidden["aspect"]]]


def _hit_rates(rows: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    """For an unannotated gene's row: of the hidden genes with a like best prediction, how many have the term.

    A gene that is annotated and lacks the term has no like genes, since every one of its kind is a miss so far.
    The counts play no part in choosing the rows, or the luckiest would be the ones shown.
    """
    by_kind = dict(list(like.groupby(LIKE_KIND)))
    counts = pd.DataFrame(index=rows.index, columns=["like_genes", "like_genes_right"], dtype="Int64")
    for kind, of_kind in rows[~rows["annotated"]].groupby(LIKE_KIND):
        others = by_kind.get(kind, like[:0])
        for row, score in of_kind["score"].items():
            distance = (others["score"] - score).abs()
            closest = distance[distance <= LIKE_SCORE].nsmallest(MOST_LIKE_GENES).index
            if len(closest) >= FEWEST_LIKE_GENES:
                counts.loc[row] = len(closest), others.loc[closest, "known"].sum()
    return counts


def _named(rows: pd.DataFrame, data: FunctionData) -> pd.DataFrame:
    genes, terms, hierarchy = rows["gene"].to_numpy(), rows["term"].to_numpy(), data.hierarchy
    table = rows[["list", "rank"]].assign(
        gene=data.genes[genes],
        symbol=data.symbols[genes],
        term=hierarchy.terms[terms],
        name=hierarchy.names[terms],
        aspect=hierarchy.aspects[terms],
        score=rows["score"].round(4),
        prior=data.prior[terms],
    )
    table = table.join(rows[["annotated", "has_paralog", "like_genes", "like_genes_right"]])
    if (data.truth != data.labels).nnz:
        first_annotated = data.judged_aspects[genes, rows["aspect"]]
        return table.assign(
            first_annotated_later=first_annotated, confirmed_later=values_at(data.truth, genes, terms)
        )
    return table
