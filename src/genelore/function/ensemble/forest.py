"""Extremely randomised trees (Geurts et al. 2006), in which the genes of a leaf vote."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.tree import ExtraTreeRegressor

from genelore.function.ensemble.encoders import Views
from genelore.function.ensemble.members import REBUILT, Member, MemberScores, TrainingGenes, label_components
from genelore.function.ensemble.votes import held_out_votes, vote

TREES, LEAF_GENES, COMPONENTS = 96, 3, 12
COLUMN_SHARE, MAX_COLUMNS = 0.25, 32
GROUP_SHARE, GENES_PER_TREE = 0.6, 2000
GENES_FOR_ALL_TREES = 500  # fewer genes get fewer trees
FEWEST_TREES = 24
MAX_VOTERS = 20_000  # with more, leaves would grow and scoring would take quadratic time


@dataclass
class Forest(Member):
    """The nodes of all trees in one list. `residents` is nodes by training genes; a leaf's row sums to 1."""

    sources: list[str]
    roots: np.ndarray
    columns: np.ndarray
    cuts: np.ndarray
    children: np.ndarray
    residents: Any = field(default=None, metadata=REBUILT)

    @classmethod
    def fit(cls, training: TrainingGenes, sources: list[str], seed: int) -> tuple[Self, MemberScores]:
        """Each tree is grown on some of the groups, and gives held-out votes for the others."""
        training = training.first(MAX_VOTERS)
        points, targets = _points(training.views, sources), label_components(training.labels, COMPONENTS)
        count = min(TREES, max(TREES * len(training) // GENES_FOR_ALL_TREES, FEWEST_TREES))
        draws = np.random.default_rng(seed).random((training.groups.max() + 1, count))
        share = min(GROUP_SHARE, GENES_PER_TREE / len(training))
        seen = (draws <= np.quantile(draws, share, axis=0))[training.groups]
        trees = [_grow(points[rows], targets[rows], seed + number) for number, rows in enumerate(seen.T)]
        starts = np.cumsum([0, *(tree.node_count for tree in trees)])
        roots, nodes = starts[:-1], starts[-1]
        columns = np.concatenate([tree.feature for tree in trees])
        cuts = np.concatenate([tree.threshold for tree in trees])
        left = np.concatenate([tree.children_left for tree in trees])
        right = np.concatenate([tree.children_right for tree in trees])
        children = np.column_stack([left, right]) + np.repeat(roots, np.diff(starts))[:, None]
        leaves = np.column_stack([tree.apply(points) for tree in trees]) + roots
        residents = _residents(leaves, nodes)

        def votes_of_unseen_trees(rows: slice) -> sparse.csr_array:
            return _leaf_matrix(leaves[rows], ~seen[rows], nodes) @ residents

        held_out = held_out_votes(votes_of_unseen_trees, _count, training)
        return cls(sources, roots, columns, cuts, children, residents), held_out

    def rebuild(self, training: TrainingGenes) -> None:
        if self.residents is None:
            points = _points(training.first(MAX_VOTERS).views, self.sources)
            self.residents = _residents(self.leaves(points), len(self.cuts))

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        leaves = self.leaves(_points(views, self.sources))
        weights = _leaf_matrix(leaves, np.ones(leaves.shape), len(self.cuts)) @ self.residents
        return _count(weights, training.first(MAX_VOTERS))

    def leaves(self, points: np.ndarray) -> np.ndarray:
        """Genes by trees. scikit-learn marks a leaf by a negative column."""
        nodes = np.tile(self.roots, len(points))
        walking = np.flatnonzero(self.columns[nodes] >= 0)
        while len(walking):
            here = nodes[walking]
            right = points[walking // len(self.roots), self.columns[here]] > self.cuts[here]
            nodes[walking] = self.children[here, right.astype(int)]
            walking = walking[self.columns[nodes[walking]] >= 0]
        return nodes.reshape(len(points), -1)


def _count(weights: sparse.csr_array, training: TrainingGenes) -> MemberScores:
    return MemberScores(vote(weights, training))


def _grow(points: np.ndarray, targets: np.ndarray, seed: int) -> Any:
    tried = int(np.clip(COLUMN_SHARE * points.shape[1], 1, MAX_COLUMNS))
    tree = ExtraTreeRegressor(min_samples_leaf=LEAF_GENES, max_features=tried, random_state=seed)
    return tree.fit(points, targets, check_input=False).tree_


def _points(views: Views, sources: list[str]) -> np.ndarray:
    return np.ascontiguousarray(np.hstack([views[name].points for name in sources]))


def _residents(leaves: np.ndarray, nodes: int) -> sparse.csr_array:
    return _leaf_matrix(leaves, 1 / np.bincount(leaves.ravel())[leaves], nodes).T.tocsr()


def _leaf_matrix(leaves: np.ndarray, values: np.ndarray, nodes: int) -> sparse.csr_array:
    """Genes by nodes, from each gene's leaf in each tree."""
    starts = np.arange(0, leaves.size + 1, leaves.shape[1])
    return sparse.csr_array((values.ravel(), leaves.ravel(), starts), (len(leaves), nodes), dtype=np.float32)
