"""Ways to make independent per-term probabilities obey the hierarchy."""

import numpy as np
from scipy import sparse

from genelore.ontology.hierarchy import Hierarchy

THRESHOLD = 0.5


def node_interaction(hierarchy: Hierarchy, preliminary: np.ndarray) -> np.ndarray:
    """Feng et al. 2017, eq. 5-8. Eq. 6 is read with children where it prints parents."""
    with_parents = preliminary * _product_over(hierarchy.edges.T, preliminary)
    with_children = 1 - (1 - preliminary) * _product_over(hierarchy.edges, 1 - preliminary)
    return hierarchy.cap(np.where(1 - with_parents >= with_children, with_parents, with_children))


def tpr_dag(hierarchy: Hierarchy, preliminary: np.ndarray) -> np.ndarray:
    """The true path rule ensemble: from the bottom up, average a term with its positive children; then cap."""
    scores = np.array(preliminary.T, dtype=float, order="C")
    children = hierarchy.edges.T.tocsr().astype(float)
    for level in hierarchy.levels[::-1]:
        positive = scores > THRESHOLD
        totals = scores[level] + children[level] @ (scores * positive)
        scores[level] = totals / (1 + children[level] @ positive)
    return hierarchy.cap(scores.T)


def _product_over(neighbours: sparse.sparray, values: np.ndarray) -> np.ndarray:
    """For each term, the product of the values of the terms that its column marks."""
    return np.exp(np.log(np.maximum(values, np.finfo(float).tiny, dtype=float)) @ neighbours)
