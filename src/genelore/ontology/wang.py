"""Semantic similarity of terms (Wang et al. 2007), as matrix products."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.ontology.hierarchy import IS_A, Hierarchy

IS_A_WEIGHT, PART_OF_WEIGHT = 0.8, 0.6
STEPS = 255  # a gene's similarities are kept in one byte each, as multiples of 1 / STEPS
TERMS_AT_ONCE, CELLS_AT_ONCE = 3000, 250_000
COMMON_SHARE = 0.008  # an ancestor of more of the pairs than this is quicker to multiply as a dense column
COST_UNIT = 2**-20


@dataclass(frozen=True)
class _PathPacking:
    """A path as one integer: the row of the term that it starts from, the term that it ends at, and its cost.

    The cost is -log of the path's weight, so sorting the integers puts the best path between two terms first.
    """

    end_bits: int
    cost_bits: int

    def pack(self, rows: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Paths without a cost."""
        return (rows << self.end_bits | ends) << self.cost_bits

    def rows(self, paths: np.ndarray) -> np.ndarray:
        return paths >> (self.end_bits + self.cost_bits)

    def ends(self, paths: np.ndarray) -> np.ndarray:
        return (paths >> self.cost_bits) & (2**self.end_bits - 1)

    def costs(self, paths: np.ndarray) -> np.ndarray:
        return paths & (2**self.cost_bits - 1)

    def extended(self, paths: np.ndarray, new_ends: np.ndarray, added_costs: np.ndarray) -> np.ndarray:
        return paths + ((new_ends - self.ends(paths)) << self.cost_bits) + added_costs

    def cheapest(self, paths: np.ndarray) -> np.ndarray:
        """One path for each start and end, in their order."""
        paths.sort()
        pairs, is_first = paths >> self.cost_bits, np.ones(len(paths), dtype=bool)
        is_first[1:] = pairs[1:] > pairs[:-1]
        return paths[is_first]


def semantic_values(hierarchy: Hierarchy, terms: np.ndarray) -> sparse.csr_array:
    """S_A(t), `terms` by all terms: the largest product of edge weights over the paths from A up to t."""
    parents, end_bits = hierarchy.parents, len(hierarchy).bit_length()
    packing = _PathPacking(end_bits, cost_bits=63 - end_bits - len(terms).bit_length())
    paths = packing.pack(np.arange(len(terms)), terms)
    by_length = [paths]
    while len(paths):
        edges, parent_counts = _entries(parents, packing.ends(paths))
        costs = np.where(parents.data[edges] == IS_A, _cost(IS_A_WEIGHT), _cost(PART_OF_WEIGHT))
        paths = packing.cheapest(packing.extended(paths.repeat(parent_counts), parents.indices[edges], costs))
        by_length.append(paths)
    paths = packing.cheapest(np.concatenate(by_length))
    values = np.exp(packing.costs(paths) * -COST_UNIT).astype(np.float32)
    row_starts = np.searchsorted(packing.rows(paths), np.arange(len(terms) + 1))
    return sparse.csr_array((values, packing.ends(paths), row_starts), shape=(len(terms), len(hierarchy)))


def _cost(weight: float) -> int:
    return round(-np.log(weight) / COST_UNIT)


def wang_similarity(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """sim(A, B) for each A in `first` and B in `second`, both given as term positions.

    sim(A, B) = sum over shared ancestors t of (S_A(t) + S_B(t)), divided by (sum S_A + sum S_B).
    """
    terms, places = np.unique(np.concatenate([first, second]), return_inverse=True)
    values = semantic_values(hierarchy, terms)
    of_first, of_second = values[places[: len(first)]], values[places[len(first) :]]
    first_totals, second_totals = of_first.sum(axis=1), of_second.sum(axis=1)
    by_ancestor = of_second.T.tocsr()
    pairs_below = np.bincount(of_first.indices, minlength=len(hierarchy)) * np.diff(by_ancestor.indptr)
    is_common = pairs_below > COMMON_SHARE * len(first) * len(second)
    similarity = _shared_sums(of_first[:, is_common].toarray(), by_ancestor[is_common].toarray())

    # Each of the other ancestors is added to just the pairs below it.
    row_of_entry = np.arange(len(first)).repeat(np.diff(of_first.indptr))
    is_rare = ~is_common[of_first.indices]
    for rows in chunks(len(first), CELLS_AT_ONCE // (len(second) + 1) + 1):
        start, stop = of_first.indptr[rows.start], of_first.indptr[rows.stop]
        first_entries = start + np.flatnonzero(is_rare[start:stop])
        second_entries, counts = _entries(by_ancestor, of_first.indices[first_entries])
        row_starts = row_of_entry[first_entries] * len(second)
        cells = row_starts.repeat(counts) + by_ancestor.indices[second_entries]
        sums = of_first.data[first_entries].repeat(counts) + by_ancestor.data[second_entries]
        np.add.at(similarity.ravel(), cells, sums)
        similarity[rows] /= first_totals[rows, None] + second_totals
    return similarity


def _shared_sums(of_first: np.ndarray, by_ancestor: np.ndarray) -> np.ndarray:
    """The sum of S_A(t) + S_B(t) over the ancestors t that both terms have, in one matrix product."""
    first_has, second_has = np.sign(of_first), np.sign(by_ancestor)
    return np.hstack([of_first, first_has]) @ np.vstack([second_has, by_ancestor])


def gene_similarity(hierarchy: Hierarchy, annotations: sparse.csr_array, terms: np.ndarray) -> np.ndarray:
    """Genes by `terms`: the highest similarity to the term among the gene's own, in 1 / `STEPS`."""
    used, place_in_used = np.unique(annotations.indices, return_inverse=True)
    by_term = np.empty((len(used), len(terms)), dtype=np.uint8)
    for rows in chunks(len(used), TERMS_AT_ONCE):
        similarity = wang_similarity(hierarchy, used[rows], terms)
        similarity *= STEPS
        by_term[rows] = np.rint(similarity, out=similarity)
    by_gene = np.empty((annotations.shape[0], len(terms)), dtype=np.uint8)
    for gene, gene_terms in enumerate(np.split(place_in_used, annotations.indptr[1:-1])):
        by_gene[gene] = by_term[gene_terms].max(axis=0, initial=0)
    return by_gene


def _entries(matrix: sparse.csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the entries of these rows stand in the matrix's arrays, and how many each row has."""
    stops = matrix.indptr[rows + 1]
    counts = stops - matrix.indptr[rows]
    return np.arange(counts.sum()) + (stops - counts.cumsum()).repeat(counts), counts
