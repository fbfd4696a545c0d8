"""The three methods that the PUDI paper compares itself with."""

from typing import ClassVar

import numpy as np
from sklearn.neighbors import NearestNeighbors

from genelore.disease.base import KNOWN, DiseaseLearner, over_all_genes
from genelore.disease.network import network_of
from genelore.disease.partition import GROUPS, P
from genelore.disease.svm import Penalties, SvmLearner, weighted_svm
from genelore.features.evidence import Evidence

TUNING_BAGS = 2


class Smalter(SvmLearner):
    """A plain SVM that takes every unlabeled gene for a negative (Smalter et al. 2007)."""

    grid: ClassVar[list[Penalties]] = [(c,) * len(GROUPS) for c in (2, 0.5, 8)]


class Prodige(SvmLearner):
    """The mean of `bags` biased SVMs, each against a random half of the unlabeled genes.

    Both classes carry the same total penalty in a bag (Mordelet and Vert 2011).
    """

    grid = Smalter.grid

    def __init__(
        self,
        features_per_group: int = 1000,
        bags: int = 10,
        penalties: Penalties | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(features_per_group, penalties, random_state)
        self.bags = bags

    def _train(
        self, kernel: np.ndarray, groups: np.ndarray, penalties: Penalties, tuning: bool = False
    ) -> tuple[np.ndarray, float]:
        random = np.random.default_rng(self.random_state)
        known, unlabeled = np.flatnonzero(groups == P), np.flatnonzero(groups != P)
        size = (len(unlabeled) + 1) // 2
        biased = np.multiply(penalties, np.where(np.arange(len(GROUPS)) == P, 1, len(known) / size))
        bags = TUNING_BAGS if tuning else self.bags
        weights, intercept = np.zeros(len(groups)), 0.0
        for _ in range(bags):
            bag = np.union1d(known, random.choice(unlabeled, size, replace=False))
            bag_weights, bag_intercept = weighted_svm(kernel[np.ix_(bag, bag)], groups[bag], biased.tolist())
            weights[bag] += bag_weights / bags
            intercept += bag_intercept / bags
        return weights, intercept


class Xu(DiseaseLearner):
    """The share of known genes among the `k` nearest by the four network features (Xu and Li 2006)."""

    balanced = True

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def votes(self, evidence: Evidence) -> np.ndarray:
        """Genes by the score with 1, 2, ... `k` neighbours, from one search."""
        nearest = self.index_.kneighbors(self.topology_[evidence.rows], return_distance=False)
        return self.known_[nearest].cumsum(axis=1) / np.arange(1, nearest.shape[1] + 1)

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self.known_ = labels == KNOWN
        self.topology_ = network_of(evidence).topology(over_all_genes(evidence, self.known_))
        self.index_ = NearestNeighbors(n_neighbors=min(self.k, len(labels)))
        self.index_.fit(self.topology_[evidence.rows])
        self.threshold_ = 0.5

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.votes(evidence)[:, -1]
