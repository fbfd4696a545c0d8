"""Semantic similarity of terms (Wang et al. 2007), as matrix products."""

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.ontology.hierarchy import IS_A, Hierarchy

IS_A_WEIGHT, PART_OF_WEIGHT = 0.8, 0.6
STEPS = 255  # a gene's similarities are kept in one byte each, as multiples of 1 / STEPS
TERMS_AT_ONCE, CELLS_AT_ONCE = 3000, 250_000
COMMON_SHARE = 0.008  # an ancestor of more of the pairs than this is quicker to multiply as a dense column
COST_UNIT = 2**-20


def semantic_values(hierarchy: Hierarchy, terms: np.ndarray) -> sparse.csr_array:
    """S_A(t), `terms` by all terms: the largest product of edge weights over the paths from A up to t.

    A path is one integer: the row of A, then t, then -log of its weight. Sorting puts a pair's best path first.
    """
    parents, term_bits = hierarchy.parents, len(hierarchy).bit_length()
    cost_bits = 63 - term_bits - len(terms).bit_length()
    is_a, part_of = (round(-np.log(weight) / COST_UNIT) for weight in (IS_A_WEIGHT, PART_OF_WEIGHT))

    def ends_of(paths: np.ndarray) -> np.ndarray:
        return (paths >> cost_bits) & (2**term_bits - 1)

    def best(paths: np.ndarray) -> np.ndarray:
        paths.sort()
        pairs, is_first = paths >> cost_bits, np.ones(len(paths), dtype=bool)
        is_first[1:] = pairs[1:] > pairs[:-1]
        return paths[is_first]

    by_length = [(np.arange(len(terms)) << term_bits | terms) << cost_bits]
    while len(paths := by_length[-1]):
        ends = ends_of(paths)
        edges, counts = _entries(parents, ends)
        steps = (parents.indices[edges] - ends.repeat(counts)) << cost_bits
        by_length.append(
            best(paths.repeat(counts) + steps + np.where(parents.data[edges] == IS_A, is_a, part_of))
        )
    paths = best(np.concatenate(by_length))
    values = np.exp((paths & (2**cost_bits - 1)) * -COST_UNIT).astype(np.float32)
    starts = np.searchsorted(paths >> (cost_bits + term_bits), np.arange(len(terms) + 1))
    return sparse.csr_array((values, ends_of(paths), starts), shape=(len(terms), len(hierarchy)))


def wang_similarity(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """sim(A, B) for each A in `first` and B in `second`, both given as term positions.

    sim(A, B) = sum over shared ancestors t of (S_A(t) + S_B(t)), divided by (sum S_A + sum S_B).
    """
    terms, places = np.unique(np.concatenate([first, second]), return_inverse=True)
    values = semantic_values(hierarchy, terms)
    left, right = values[places[: len(first)]], values[places[len(first) :]]
    left_totals, right_totals, right = left.sum(axis=1), right.sum(axis=1), right.T.tocsr()
    pairs = np.bincount(left.indices, minlength=len(hierarchy)) * np.diff(right.indptr)
    is_common = pairs > COMMON_SHARE * len(first) * len(second)
    common_left, common_right = left[:, is_common].toarray(), right[is_common].toarray()
    common_left = np.hstack([common_left, np.sign(common_left)])
    common_right = np.vstack([np.sign(common_right), common_right])
    similarity = common_left @ common_right
    rows_of_left, is_rare = np.arange(len(first)).repeat(np.diff(left.indptr)), ~is_common[left.indices]
    for rows in chunks(len(first), CELLS_AT_ONCE // (len(second) + 1) + 1):
        start, stop = left.indptr[rows.start], left.indptr[rows.stop]
        own = start + np.flatnonzero(is_rare[start:stop])
        others, counts = _entries(right, left.indices[own])
        cells = (rows_of_left[own] * len(second)).repeat(counts) + right.indices[others]
        np.add.at(similarity.ravel(), cells, left.data[own].repeat(counts) + right.data[others])
        similarity[rows] /= left_totals[rows, None] + right_totals
    return similarity


def gene_similarity(hierarchy: Hierarchy, annotations: sparse.csr_array, terms: np.ndarray) -> np.ndarray:
    """Genes by `terms`: the highest similarity to the term among the gene's own, in 1 / `STEPS`."""
    used, own = np.unique(annotations.indices, return_inverse=True)
    by_term = np.empty((len(used), len(terms)), dtype=np.uint8)
    for rows in chunks(len(used), TERMS_AT_ONCE):
        similarity = wang_similarity(hierarchy, used[rows], terms)
        similarity *= STEPS
        by_term[rows] = np.rint(similarity, out=similarity)
    by_gene = np.empty((annotations.shape[0], len(terms)), dtype=np.uint8)
    for gene, gene_terms in enumerate(np.split(own, annotations.indptr[1:-1])):
        by_gene[gene] = by_term[gene_terms].max(axis=0, initial=0)
    return by_gene


def _entries(matrix: sparse.csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the entries of these rows stand in the matrix's arrays, and how many each row has."""
    stops = matrix.indptr[rows + 1]
    counts = stops - matrix.indptr[rows]
    return np.arange(counts.sum()) + (stops - counts.cumsum()).repeat(counts), counts
