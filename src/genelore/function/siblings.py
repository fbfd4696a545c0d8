"""The siblings policy for choosing a term's negative genes (Feng et al. 2017, section 2.3)."""

import numpy as np

from genelore.ontology.hierarchy import Hierarchy


def other_genes(hierarchy: Hierarchy, labels: np.ndarray, term: int) -> np.ndarray:
    """The genes annotated in the term's aspect that lack the term."""
    top_terms = hierarchy.is_top & (hierarchy.aspects == hierarchy.aspects[term])
    return labels[:, top_terms].any(axis=1) & ~labels[:, term]


def sibling_genes(hierarchy: Hierarchy, labels: np.ndarray, term: int) -> np.ndarray:
    """The genes of the term's siblings that lack it; failing those, of its parents' siblings, and so on up."""
    generation = np.arange(len(hierarchy)) == term
    while (parents := generation @ hierarchy.edges).any():
        siblings = (hierarchy.edges @ parents) & ~generation
        if (negatives := labels[:, siblings].any(axis=1) & ~labels[:, term]).any():
            return negatives
        generation = parents
    return other_genes(hierarchy, labels, term)
