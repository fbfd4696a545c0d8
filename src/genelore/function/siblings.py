"""The siblings policy for choosing a term's negative genes (Feng et al. 2017, section 2.3)."""

import numpy as np

from genelore.ontology.hierarchy import Hierarchy


def sibling_genes(hierarchy: Hierarchy, labels: np.ndarray, term: int, annotated: np.ndarray) -> np.ndarray:
    """The genes of the term's siblings that lack it; failing those, of its parents' siblings, and so on.

    At the top they are all the `annotated` genes that lack it.
    """
    generation = np.arange(len(hierarchy)) == term
    parents = generation @ hierarchy.edges
    while parents.any():
        siblings = (hierarchy.edges @ parents) & ~generation
        negatives = labels[:, siblings].any(axis=1) & ~labels[:, term]
        if negatives.any():
            return negatives
        generation, parents = parents, parents @ hierarchy.edges
    return annotated & ~labels[:, term]
