"""Semantic similarity of terms (Wang et al. 2007), as matrix products."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from genelore.ontology.hierarchy import IS_A, Hierarchy
from genelore.portions import portions

IS_A_WEIGHT, PART_OF_WEIGHT = 0.8, 0.6
STEPS = 255  # a gene's similarities are kept in one byte each, as multiples of 1 / STEPS
CELLS_AT_ONCE = 250_000
COMMON_SHARE = 0.005  # an ancestor of more of the pairs than this is quicker to multiply as a dense column
# A path is one integer: where it starts and ends, then -log of its weight. Sorting puts the best first.
COST_BITS, COST_UNIT = 26, 2**-20
MOST_COST = 2**COST_BITS - 1


def semantic_values(hierarchy: Hierarchy, terms: np.ndarray) -> sparse.csr_array:
    """S_A(t), `terms` by all terms: the largest product of edge weights over the paths from A up to t."""
    parents, size = hierarchy.parents, len(hierarchy)
    is_a, part_of = (round(-np.log(weight) / COST_UNIT) for weight in (IS_A_WEIGHT, PART_OF_WEIGHT))
    by_length = [(np.arange(len(terms)) * size + terms) << COST_BITS]
    while len(paths := by_length[-1]):
        ends = (paths >> COST_BITS) % size
        counts = parents.indptr[ends + 1] - parents.indptr[ends]
        edges = np.arange(counts.sum()) + np.repeat(parents.indptr[ends + 1] - counts.cumsum(), counts)
        pairs = np.repeat((paths >> COST_BITS) - ends, counts) + parents.indices[edges]
        costs = np.repeat(paths & MOST_COST, counts) + np.where(parents.data[edges] == IS_A, is_a, part_of)
        by_length.append(_best_paths(pairs << COST_BITS | np.minimum(costs, MOST_COST)))
    paths = _best_paths(np.concatenate(by_length))
    rows, ancestors = np.divmod(paths >> COST_BITS, size)
    values = np.exp((paths & MOST_COST) * -COST_UNIT).astype(np.float32)
    starts = np.searchsorted(rows, np.arange(len(terms) + 1))
    return sparse.csr_array((values, ancestors, starts), shape=(len(terms), size))


def _best_paths(paths: np.ndarray) -> np.ndarray:
    paths.sort()
    return paths[np.diff(paths >> COST_BITS, prepend=-1) > 0]


def wang_similarity(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """sim(A, B) for each A in `first` and B in `second`, both given as term positions.

    sim(A, B) = sum over shared ancestors t of (S_A(t) + S_B(t)), divided by (sum S_A + sum S_B).
    """
    similarity = np.empty((len(first), len(second)), dtype=np.float32)
    for rows, part in _similarities(hierarchy, first, second):
        similarity[rows] = part
    return similarity


def gene_similarity(hierarchy: Hierarchy, annotations: sparse.csr_array, terms: np.ndarray) -> np.ndarray:
    """Genes by `terms`: the highest similarity to the term among the gene's own, in 1 / `STEPS`."""
    used, own = np.unique(annotations.indices, return_inverse=True)
    by_term = np.empty((len(used), len(terms)), dtype=np.uint8)
    for rows, part in _similarities(hierarchy, used, terms):
        by_term[rows] = np.rint(part * STEPS)
    by_gene = np.empty((annotations.shape[0], len(terms)), dtype=np.uint8)
    for gene, gene_terms in enumerate(np.split(own, annotations.indptr[1:-1])):
        by_gene[gene] = by_term[gene_terms].max(axis=0, initial=0)
    return by_gene


def _similarities(
    hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray
) -> Iterator[tuple[slice, np.ndarray]]:
    """Portions of the rows, each overwritten by the next. The sum is [S_A, S_A > 0] times [S_B > 0, S_B]."""
    terms, places = np.unique(np.concatenate([first, second]), return_inverse=True)
    values = semantic_values(hierarchy, terms)
    left, right = values[places[: len(first)]], values[places[len(first) :]]
    left_totals, right_totals = left.sum(axis=1), right.sum(axis=1)
    pairs = np.prod([np.bincount(side.indices, minlength=len(hierarchy)) for side in (left, right)], axis=0)
    is_common = pairs > COMMON_SHARE * len(first) * len(second)
    common_left, common_right = _factors(left, right, np.flatnonzero(is_common))
    rare_left, rare_right = _factors(left, right, np.flatnonzero(~is_common & (pairs > 0)))
    common_left, common_right = common_left.toarray(), common_right.toarray()
    parts = portions(len(first), CELLS_AT_ONCE // (len(second) + 1) + 1)
    buffers = np.empty((2, parts[0].stop, len(second)), dtype=np.float32)
    for rows in parts:
        shared, scratch = buffers[:, : rows.stop - rows.start]
        np.matmul(common_left[rows], common_right, out=shared)
        shared += (rare_left[rows] @ rare_right).toarray(out=scratch)
        shared /= np.add(left_totals[rows, None], right_totals, out=scratch)
        yield rows, shared


def _factors(
    left: sparse.csr_array, right: sparse.csr_array, ancestors: np.ndarray
) -> tuple[sparse.csr_array, sparse.csr_array]:
    left, right = left[:, ancestors], right[:, ancestors].T.tocsr()
    return sparse.hstack([left, left.sign()], "csr"), sparse.vstack([right.sign(), right], "csr")
