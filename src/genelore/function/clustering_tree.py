"""A predictive clustering tree: one regression tree for all terms (Vens et al. 2008)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import fdtrc

from genelore.chunks import chunks

FEWEST_GENES_IN_LEAF = 5.0
CELLS_PER_PASS = 200_000


@dataclass(frozen=True)
class Split:
    """Genes with `feature <= cut` go left. A gene without the value goes both ways, `left_share` of it left."""

    feature: int
    cut: float
    left_share: float
    p_value: float

    def divide(self, values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        left = weights * np.where(np.isnan(values), self.left_share, values <= self.cut)
        return left, weights - left


@dataclass
class Node:
    shares: sparse.csr_array
    split: Split | None = None
    children: tuple["Node", ...] = ()


def grow(features: np.ndarray, labels: sparse.csr_array, term_weights: np.ndarray, level: float) -> Node:
    """Split for as long as the F-test finds the best split significant at `level`."""

    def node_of(genes: np.ndarray, weights: np.ndarray) -> Node:
        held = labels[genes]
        node = Node(sparse.csr_array((weights @ held)[None] / weights.sum()))
        if split := best_split(features[genes], held, weights, term_weights, level):
            sides = split.divide(features[genes, split.feature], weights)
            node.split = split
            node.children = tuple(node_of(genes[side > 0], side[side > 0]) for side in sides)
        return node

    return node_of(np.arange(len(features)), np.ones(len(features)))


def predict(tree: Node, features: np.ndarray, level: float) -> np.ndarray:
    """Scores from the tree pruned back to the splits that are significant at `level`."""
    memberships, leaves = [], []
    waiting = [(tree, np.ones(len(features)))]
    while waiting:
        node, weights = waiting.pop()
        if node.split and node.split.p_value <= level:
            waiting += zip(
                node.children, node.split.divide(features[:, node.split.feature], weights), strict=True
            )
        else:
            memberships.append(sparse.csr_array(weights[None]))
            leaves.append(node.shares)
    return (sparse.vstack(memberships).T @ sparse.vstack(leaves)).toarray()


def best_split(
    features: np.ndarray,
    labels: sparse.csr_array,
    weights: np.ndarray,
    term_weights: np.ndarray,
    level: float,
) -> Split | None:
    """The significant cut that most lowers the weighted squared error of the label vectors."""
    if weights.sum() < 2 * FEWEST_GENES_IN_LEAF:
        return None
    varying = np.flatnonzero(np.bincount(labels.indices, minlength=labels.shape[1]) % labels.shape[0])
    labels, term_weights = labels[:, varying], term_weights[varying]
    if not labels.nnz:
        return None
    best, best_gain = None, 1e-9
    for part in chunks(features.shape[1], max(1, CELLS_PER_PASS // labels.nnz)):
        gains, cuts, left_shares, p_values = _best_cuts(features[:, part].T, labels, weights, term_weights)
        gains[~(p_values <= level)] = 0
        if gains[chosen := int(gains.argmax())] > best_gain:
            best_gain = gains[chosen]
            best = Split(part.start + chosen, cuts[chosen], left_shares[chosen], p_values[chosen])
    return best


def _best_cuts(
    columns: np.ndarray, labels: sparse.csr_array, weights: np.ndarray, term_weights: np.ndarray
) -> tuple[np.ndarray, ...]:
    """For each row of `columns` (a feature): the best cut's gain, value, share of genes to its left, and p."""
    order = np.argsort(columns, axis=1, kind="stable")
    values = np.take_along_axis(columns, order, axis=1)
    known = weights * ~np.isnan(columns)
    ordered = np.take_along_axis(known, order, axis=1)
    left_size, size = ordered.cumsum(axis=1), known.sum(axis=1, keepdims=True)

    # With S the summed label vectors of some genes, their squared error is a constant less |S|^2 / size.
    total = known @ labels
    total_norm = (total**2 @ term_weights)[:, None]
    left_norm = _running_norms(order, ordered, labels, term_weights)
    gene_dot_total = np.take_along_axis((total * term_weights) @ labels.T, order, axis=1)
    left_dot_total = (gene_dot_total * ordered).cumsum(axis=1)
    right_norm, right_size = total_norm - 2 * left_dot_total + left_norm, size - left_size
    allowed = np.minimum(left_size, right_size) >= FEWEST_GENES_IN_LEAF - 1e-9
    allowed &= np.diff(values, append=np.nan) > 0
    with np.errstate(divide="ignore", invalid="ignore"):
        gains = np.where(allowed, left_norm / left_size + right_norm / right_size - total_norm / size, 0)
        best = np.arange(len(columns)), gains.argmax(axis=1)
        genes, gain = size[:, 0], gains[best]
        error_left = np.maximum(total @ term_weights - total_norm[:, 0] / genes - gain, 0)
        return (
            gain,
            values[best],
            left_size[best] / genes,
            fdtrc(1, genes - 2, gain * (genes - 2) / error_left),
        )


def _running_norms(
    order: np.ndarray, weights: np.ndarray, labels: sparse.csr_array, term_weights: np.ndarray
) -> np.ndarray:
    """|S|^2 of the first 1, 2, ... genes of each row of `order`, in time linear in the annotations."""
    by_term = labels[order.ravel()].tocsc()
    added = weights.ravel()[by_term.indices]
    # Each term's column now lists its genes once for every feature, in that feature's order.
    run_lengths = np.repeat(np.diff(by_term.indptr) // len(order), len(order))
    running = added.cumsum() - added
    before = running - np.repeat(running[run_lengths.cumsum() - run_lengths], run_lengths)
    by_term.data = added * (2 * before + added)
    return (by_term @ term_weights).reshape(order.shape).cumsum(axis=1)
