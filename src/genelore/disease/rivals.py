"""The three methods that the PUDI paper compares itself with."""

from typing import ClassVar

import numpy as np
from sklearn.neighbors import NearestNeighbors

from genelore.disease.base import KNOWN, DiseaseLearner, over_all_genes, rising_sigmoid
from genelore.disease.draws import UnlabeledPool
from genelore.disease.network import network_of
from genelore.disease.partition import GROUPS, P
from genelore.disease.svm import COSTS, Penalties, SvmLearner, weighted_svm
from genelore.features.evidence import Evidence

TUNING_BAGS = 2


class Smalter(SvmLearner):
    """A plain SVM that takes every unlabeled gene for a negative (Smalter et al. 2007).

    Parameters
    ----------
    features_per_group : int
        How many features to select from each GO aspect and from the domains.
    penalties : sequence of 5 floats, optional
        Fixed penalties of P, LP, WN, LN and RN, in place of tuning. Only those of P and WN apply.
    random_state : int
        Seeds the inner folds.
    unlabeled : {"all", "well_annotated"}
        The genes from which a study draws U for this learner. `fit` takes the genes that it is given.
    """

    grid: ClassVar[list[Penalties]] = [(c,) * len(GROUPS) for c in COSTS]


class Prodige(SvmLearner):
    """The mean of `bags` biased SVMs, each against a random half of the unlabeled genes.

    Both classes carry the same total penalty in a bag (Mordelet and Vert 2011).

    Parameters
    ----------
    features_per_group : int
        How many features to select from each GO aspect and from the domains.
    bags : int
        How many SVMs to average.
    penalties : sequence of 5 floats, optional
        Fixed penalties of P, LP, WN, LN and RN, in place of tuning. Only those of P and WN apply.
    random_state : int
        Seeds the inner folds and the bags.
    unlabeled : {"all", "well_annotated"}
        The genes from which a study draws U for this learner. `fit` takes the genes that it is given.
    """

    grid = Smalter.grid

    def __init__(
        self,
        features_per_group: int = 1000,
        bags: int = 10,
        penalties: Penalties | None = None,
        random_state: int = 0,
        unlabeled: UnlabeledPool = "all",
    ) -> None:
        super().__init__(features_per_group, penalties, random_state, unlabeled)
        self.bags = bags

    def _train(
        self, kernel: np.ndarray, groups: np.ndarray, penalties: Penalties, tuning: bool = False
    ) -> tuple[np.ndarray, float]:
        random = np.random.default_rng(self.random_state)
        known, unlabeled = np.flatnonzero(groups == P), np.flatnonzero(groups != P)
        size = (len(unlabeled) + 1) // 2
        biased = [penalty * len(known) / size for penalty in penalties]
        biased[P] = penalties[P]
        bags = TUNING_BAGS if tuning else self.bags
        weights, intercept = np.zeros(len(groups)), 0.0
        for _ in range(bags):
            bag = np.union1d(known, random.choice(unlabeled, size, replace=False))
            bag_weights, bag_intercept = weighted_svm(kernel[np.ix_(bag, bag)], groups[bag], biased)
            weights[bag] += bag_weights / bags
            intercept += bag_intercept / bags
        return weights, intercept


class Xu(DiseaseLearner):
    """The share of known genes among the `k` nearest by the four network features (Xu and Li 2006).

    X is an `Evidence` with a network.

    Parameters
    ----------
    k : int
        How many neighbours vote. Half of the votes call a gene known.
    unlabeled : {"all", "well_annotated"}
        The genes from which a study draws U for this learner. `fit` takes the genes that it is given.
    """

    balanced = True

    def __init__(self, k: int = 5, unlabeled: UnlabeledPool = "all") -> None:
        self.k = k
        self.unlabeled = unlabeled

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
        # Without a query, each training gene gets its nearest other genes.
        others = self.index_.kneighbors(n_neighbors=min(self.k, len(labels) - 1), return_distance=False)
        self.sigmoid_ = rising_sigmoid(self.known_[others].mean(axis=1), self.known_)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.votes(evidence)[:, -1]
