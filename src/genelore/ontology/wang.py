"""Semantic similarity of terms (Wang et al. 2007), as sparse matrix products."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from genelore.ontology.hierarchy import IS_A, Hierarchy

IS_A_WEIGHT, PART_OF_WEIGHT = 0.8, 0.6
STEPS = 255  # a gene's similarities are kept in one byte each, as multiples of 1 / STEPS
CHUNK = 128


def semantic_values(hierarchy: Hierarchy) -> sparse.csr_array:
    """S_A(t) at [A, t]: the largest product of edge weights over the paths from A up to t."""
    size = len(hierarchy)
    values = sparse.eye_array(size, format="csr")
    for level in hierarchy.levels[1:]:
        edges = hierarchy.parents[level].tocoo()
        paths = values[edges.col].tocoo()
        products = paths.data * np.where(edges.data == IS_A, IS_A_WEIGHT, PART_OF_WEIGHT)[paths.row]
        pairs = level[edges.row][paths.row].astype(np.int64) * size + paths.col
        best_first = np.argsort(-products)
        pairs, best = np.unique(pairs[best_first], return_index=True)
        values += sparse.csr_array((products[best_first[best]], np.divmod(pairs, size)), shape=values.shape)
    return values


def wang_similarity(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """sim(A, B) for each A in `first` and B in `second`, both given as term positions.

    sim(A, B) = sum over shared ancestors t of (S_A(t) + S_B(t)), divided by (sum S_A + sum S_B).
    """
    return np.hstack(list(_similarity_chunks(hierarchy, first, second)))


def gene_similarity(hierarchy: Hierarchy, annotations: sparse.csr_array, terms: np.ndarray) -> np.ndarray:
    """Genes by `terms`: the highest similarity to the term among the gene's own, in 1 / `STEPS`."""
    used, own = np.unique(annotations.indices, return_inverse=True)
    chunks = _similarity_chunks(hierarchy, used, terms)
    by_term = np.hstack([np.rint(chunk * STEPS).astype(np.uint8) for chunk in chunks])
    by_gene = np.empty((annotations.shape[0], len(terms)), dtype=np.uint8)
    for gene, gene_terms in enumerate(np.split(own, annotations.indptr[1:-1])):
        by_gene[gene] = by_term[gene_terms].max(axis=0, initial=0)
    return by_gene


def _similarity_chunks(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> Iterator[np.ndarray]:
    values = semantic_values(hierarchy).astype(np.float32)
    totals = values.sum(axis=1)
    left = sparse.hstack([values[first], values[first].sign()], format="csc")
    right = sparse.hstack([values[second].sign(), values[second]], format="csr")
    for start in range(0, max(len(second), 1), CHUNK):
        chunk = slice(start, start + CHUNK)
        ancestors = np.unique(right[chunk].indices)
        shared = left[:, ancestors].tocsr() @ right[chunk][:, ancestors].T.toarray(order="C")
        shared /= totals[first, None] + totals[second[chunk]]
        yield shared
