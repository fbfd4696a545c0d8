"""PUDI's partition of the unlabeled genes (Yang et al. 2012, section 2.3), from squared distances."""

import numpy as np
from scipy import sparse

from genelore.chunks import chunks

# known, likely positive, weak negative, likely negative, reliable negative
GROUPS = ("P", "LP", "WN", "LN", "RN")
P, LP, WN, LN, RN = range(len(GROUPS))
GENES_AT_ONCE = 512


def partition(
    distances: np.ndarray, known: np.ndarray, neighbours: int, alpha: float, quantile: float | None = None
) -> np.ndarray:
    """Each gene's position in `GROUPS`.

    Undecided genes whose propagated score passes 1 - alpha are LP, and below -(1 - alpha) LN. With a
    `quantile`, that share of them at either end is taken instead.
    """
    reliable = reliable_negatives(distances, known)
    undecided = ~known & ~reliable
    priors = known - reliable * known.sum() / max(reliable.sum(), 1)
    scores = propagate(similarity_network(distances, neighbours), priors, alpha)
    low, high = alpha - 1, 1 - alpha
    if quantile and undecided.any():
        low, high = np.quantile(scores[undecided], [quantile, 1 - quantile])
    return np.select([known, reliable, scores > high, scores < low], [P, RN, LP, LN], WN)


def reliable_negatives(distances: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The unlabeled genes that lie farther than their average from the mean vector of the known genes."""
    to_known = distances[known].mean(axis=0, dtype=np.float64)
    # The mean squared distance to the known genes is that to their centre plus their own spread.
    to_centre = np.sqrt(np.maximum(to_known - to_known[known].mean() / 2, 0))
    return ~known & (to_centre > to_centre[~known].mean() + 1e-9)


def similarity_network(distances: np.ndarray, neighbours: int) -> sparse.csr_array:
    """Join each gene to its nearest, with weight 1 - (d - min d) / (max d - min d) over its other genes."""
    size = len(distances)
    neighbours = min(neighbours, size - 1)
    nearest = np.empty((size, neighbours), dtype=np.int32)
    for genes in chunks(size, GENES_AT_ONCE):
        part = distances[genes].copy()
        np.fill_diagonal(part[:, genes], np.inf)
        nearest[genes] = np.argpartition(part, neighbours - 1, axis=1)[:, :neighbours]
    near = np.sqrt(np.take_along_axis(distances, nearest, axis=1), dtype=np.float64)
    least, most = near.min(axis=1, keepdims=True), np.sqrt(distances.max(axis=1, keepdims=True))
    weights = 1 - (near - least) / np.maximum(most - least, 1e-6)
    starts = np.arange(size + 1) * neighbours
    graph = sparse.csr_array((weights.ravel(), nearest.ravel(), starts), shape=(size, size))
    return graph.maximum(graph.T)


def propagate(graph: sparse.csr_array, priors: np.ndarray, alpha: float) -> np.ndarray:
    """Iterate G = (1 - alpha) T G + alpha G0 to an L1 change under 1e-6; the columns of T sum to 1."""
    strength = graph.sum(axis=0)
    scores, change = priors, np.inf
    while change >= 1e-6:
        previous, scores = scores, (1 - alpha) * (graph @ (scores / strength)) + alpha * priors
        change = np.abs(scores - previous).sum()
    return scores
