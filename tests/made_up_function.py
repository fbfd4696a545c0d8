"""Made-up hierarchies, labels and features for the tests."""

import numpy as np

from genelore.ontology.hierarchy import Hierarchy


def random_hierarchy(rng, size=12):
    terms = [f"t{n}" for n in rng.permutation(size)]
    edges = [
        (terms[c], terms[p]) for c in range(2, size) for p in rng.choice(c, rng.integers(1, 3), replace=False)
    ]
    return Hierarchy.from_edges(sorted(terms), edges)


def random_labels(rng, hierarchy, genes):
    direct = rng.random((genes, len(hierarchy))) < 0.08
    direct[np.arange(genes), rng.integers(len(hierarchy), size=genes)] = True
    return hierarchy.close(direct).toarray()


def learnable_study(seed=0, genes=180, terms=8):
    """A hierarchy, features that follow the labels, and the labels."""
    rng = np.random.default_rng(seed)
    hierarchy = random_hierarchy(rng, terms)
    labels = random_labels(rng, hierarchy, genes)
    return hierarchy, labels @ rng.normal(size=(terms, 10)) + rng.normal(size=(genes, 10)) * 0.7, labels


def obeys(hierarchy, scores):
    children, parents = hierarchy.parents.nonzero()
    return bool(np.all(scores[:, children] <= scores[:, parents]))
