"""Which of a function study's scores the page holds, and how (`assets/predictions.js`)."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.matrices import at_least, rows_of_cells, strongest_links, values_at
from genelore.report.packing import Tree, by_gene, compact
from genelore.studies.function.best_predictions import information_gain
from genelore.studies.function.lookup import Lookup

NEW, OTHER_EVIDENCE, ANNOTATED_LATER, KNOWN = range(4)
MOST_IN_WHOLE_STUDY = 3_000_000
MOST_OF_GENES, MOST_OF_TERMS, MOST_PLACES = 800_000, 600_000, 100


def embedded_scores(
    lookup: Lookup, lowest: float, wanted: sparse.csr_array, later: sparse.csr_array | None = None
) -> Tree:
    """Every score from `lowest` up, if they fit. Else the first candidates of each term and of each gene.

    Known pairs, those annotated `later` and the `wanted` ones are always there. Scores are rounded here, once.
    """
    (genes, terms), scores = lookup.scores.shape, lookup.scores
    later = sparse.csr_array(scores.shape, dtype=bool) if later is None else later
    candidates = _candidates(scores, lookup.known, lowest)
    is_whole = candidates.nnz <= MOST_IN_WHOLE_STUDY
    per_term = int(np.clip(MOST_OF_TERMS // terms, 1, MOST_PLACES))
    per_gene = max(1, MOST_OF_GENES // genes)
    places = first_of_rows(candidates.T.tocsr(), per_term).T.tocsr()
    kept = candidates if is_whole else places + first_of_rows(_gains(candidates, lookup.prior), per_gene)
    rows, columns = (kept.astype(bool) + lookup.known + later + wanted).sorted_indices().nonzero()

    exact = _values(scores, rows, columns)
    marks = [_values(each, rows, columns) for each in (lookup.known, later, lookup.known_by_other_evidence)]
    pairs = {
        "gene": rows,
        "term": compact(columns),
        "score": compact(in_hundredths(exact) * (exact >= np.float32(lowest))),
        "status": compact(np.select(marks, [KNOWN, ANNOTATED_LATER, OTHER_EVIDENCE], NEW)),
        "place": compact(_values(places, rows, columns)),
    }
    limits = {"isWhole": is_whole, "perTerm": per_term, "perGene": per_gene, "lowest": lowest}
    return {"pairs": by_gene(pd.DataFrame(pairs), genes), "limits": limits}


def in_hundredths(scores: np.ndarray) -> np.ndarray:
    return np.rint(scores * 100)


def first_of_rows(values: sparse.csr_array, count: int) -> sparse.csr_array:
    """The ranks, from 1, of each row's `count` highest values. The first column wins a tie."""
    columns, _ = strongest_links(values, count)
    ranks = np.arange(1, count + 1, dtype=np.int32)
    is_filled = ranks <= np.diff(values.indptr)[:, None]
    return rows_of_cells(columns, ranks * is_filled, values.shape[1])


def _candidates(scores: sparse.csr_array, known: sparse.csr_array, lowest: float) -> sparse.csr_array:
    """The scores from `lowest` up of the pairs that are not known."""
    return at_least(scores - scores.multiply(known), lowest)


def _values(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """SciPy finds cells by bisection only in sorted rows."""
    matrix.sort_indices()
    return values_at(matrix, rows, columns)


def _gains(scores: sparse.csr_array, prior: np.ndarray) -> sparse.csr_array:
    """Of the rounded scores, by which the page orders a gene's terms."""
    gains = information_gain(in_hundredths(scores.data) / 100, prior.astype(np.float32)[scores.indices])
    return sparse.csr_array((gains, scores.indices, scores.indptr), scores.shape)
