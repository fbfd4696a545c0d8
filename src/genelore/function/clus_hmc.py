"""CLUS-HMC (Vens et al. 2008)."""

import numpy as np

from genelore.evaluation.folds import tuning_rows
from genelore.evaluation.ranking import average_precision
from genelore.features.dense import DenseTable
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels
from genelore.function.clustering_tree import Node, grow, predict
from genelore.function.corrections import THRESHOLD
from genelore.ontology.hierarchy import Hierarchy

SIGNIFICANCE_LEVELS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.125)
WEIGHT_DECAY = 0.75


def term_weights(hierarchy: Hierarchy) -> np.ndarray:
    """Each term weighs 0.75 times the mean of its parents, so general terms count most."""
    weights = np.full(len(hierarchy), WEIGHT_DECAY)
    for level in hierarchy.levels[1:]:
        parents = hierarchy.edges[level]
        weights[level] = WEIGHT_DECAY * (parents @ weights) / parents.sum(axis=1)
    return weights


class ClusHmc(FunctionLearner):
    """One predictive clustering tree per aspect. Average precision on tuning genes sets its F-test level.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.
    random_state : int, default=0
        Seeds every random choice.
    """

    def __init__(self, hierarchy: Hierarchy | None = None, random_state: int = 0) -> None:
        self.hierarchy = hierarchy
        self.random_state = random_state

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        self.table_ = DenseTable().fit(evidence)
        features, weights = self.table_.raw(evidence), term_weights(self.hierarchy_)
        tuning = tuning_rows(len(evidence), self.random_state, validation, groups)
        self.trees_ = []
        for columns, genes in zip(self.hierarchy_.aspect_columns().values(), self.annotated_.T, strict=True):
            if genes.any():
                tree, level = _tuned_tree(
                    features[genes], labels[genes][:, columns], weights[columns], tuning[genes]
                )
                self.trees_.append((columns, tree, level))
        self.threshold_ = THRESHOLD

    def _score(self, evidence: Evidence) -> np.ndarray:
        features = self.table_.raw(evidence)
        scores = np.zeros((len(evidence), len(self.hierarchy_)))
        for columns, tree, level in self.trees_:
            scores[:, columns] = predict(tree, features, level)
        return np.minimum(scores, 1)


def _tuned_tree(
    features: np.ndarray, labels: Labels, weights: np.ndarray, tuning: np.ndarray
) -> tuple[Node, float]:
    level = SIGNIFICANCE_LEVELS[0]
    if tuning.any() and not tuning.all():
        # One tree at the loosest level holds the stricter ones.
        tree = grow(features[~tuning], labels[~tuning], weights, SIGNIFICANCE_LEVELS[-1])
        truth = labels[tuning].toarray()
        precisions = [
            average_precision(truth, predict(tree, features[tuning], p)) for p in SIGNIFICANCE_LEVELS
        ]
        level = SIGNIFICANCE_LEVELS[int(np.argmax(precisions))]
    return grow(features, labels, weights, level), level
