"""Extremely randomised trees (Geurts et al. 2006), in which the genes of a leaf vote."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.tree import ExtraTreeRegressor

from genelore.function.ensemble.members import Training, label_components
from genelore.function.ensemble.sources import Views, select
from genelore.function.ensemble.votes import vote, without_own_group

TREES, LEAF_GENES, COLUMN_SHARE, MAX_COLUMNS, COMPONENTS = 400, 3, 0.25, 64, 24
GROUP_SHARE, MAX_GENES = 0.6, 2500


@dataclass
class Forest:
    """The nodes of all trees in one list. Each tree is grown on some groups, and judges the others."""

    sources: list[str]
    roots: np.ndarray
    columns: np.ndarray
    cuts: np.ndarray
    children: np.ndarray
    unseen: np.ndarray
    """Groups by trees."""
    residents: sparse.csr_array
    """Nodes by training genes; a leaf's row sums to 1."""

    @classmethod
    def fit(cls, training: Training, sources: list[str], seed: int) -> Self:
        random = np.random.default_rng(seed)
        points, targets = _points(training.views, sources), label_components(training.labels, COMPONENTS)
        share = min(GROUP_SHARE, MAX_GENES / len(training))
        unseen = random.random((training.groups.max() + 1, TREES)) > share
        unseen[:, unseen.all(axis=0)] = False
        tried = int(np.clip(COLUMN_SHARE * points.shape[1], 1, MAX_COLUMNS))
        trees = [
            ExtraTreeRegressor(min_samples_leaf=LEAF_GENES, max_features=tried, random_state=seed + number)
            .fit(points[seen], targets[seen])
            .tree_
            for number, seen in enumerate(~unseen[training.groups].T)
        ]
        *roots, nodes = np.cumsum([0, *(tree.node_count for tree in trees)])
        children = np.vstack(
            [
                np.c_[tree.children_left, tree.children_right] + root
                for tree, root in zip(trees, roots, strict=True)
            ]
        )
        leaves = np.column_stack([tree.apply(points) for tree in trees]) + roots
        residents = _marks(leaves, 1 / np.bincount(leaves.ravel())[leaves], nodes).T.tocsr()
        columns, cuts = (
            np.hstack([tree.feature for tree in trees]),
            np.hstack([tree.threshold for tree in trees]),
        )
        return cls(sources, np.array(roots), columns, cuts, children, unseen, residents)

    def opinions(self, views: Views, training: Training) -> list[np.ndarray]:
        return [vote(self._weights(views, np.ones(1)), training)]

    def held_out(self, rows: np.ndarray, training: Training) -> list[np.ndarray]:
        weights = self._weights(select(training.views, rows), self.unseen[training.groups[rows]])
        return [vote(without_own_group(weights, rows, training), training)]

    def _weights(self, views: Views, trees_used: np.ndarray) -> sparse.csr_array:
        points = _points(views, self.sources)
        nodes = np.tile(self.roots, (len(points), 1))
        while (inner := self.columns[nodes] >= 0).any():  # scikit-learn gives a leaf a negative column
            here = nodes[inner]
            right = points[inner.nonzero()[0], self.columns[here]] > self.cuts[here]
            nodes[inner] = self.children[here, right.astype(int)]
        return _marks(nodes, np.broadcast_to(trees_used, nodes.shape), len(self.cuts)) @ self.residents


def _points(views: Views, sources: list[str]) -> np.ndarray:
    return np.hstack([views[name].points for name in sources])


def _marks(leaves: np.ndarray, values: np.ndarray, nodes: int) -> sparse.csr_array:
    """Genes by nodes, from each gene's leaf in each tree."""
    starts = np.arange(0, leaves.size + 1, leaves.shape[1])
    return sparse.csr_array((values.ravel(), leaves.ravel(), starts), (len(leaves), nodes), dtype=np.float32)
