"""PUDI: positive-unlabeled learning for disease gene identification (Yang et al. 2012)."""

from typing import ClassVar

import numpy as np

from genelore.disease.draws import UnlabeledPool
from genelore.disease.partition import partition
from genelore.disease.svm import COSTS, Penalties, SvmLearner
from genelore.errors import InputError

WEAK_NEGATIVE_SHARES = (0.8, 0.4, 0.2, 0.1)  # of the penalty of reliable negatives


class Pudi(SvmLearner):
    """An SVM that trusts each part of the unlabeled genes differently: P > LP and RN > LN > WN.

    Parameters
    ----------
    features_per_group : int
        The paper's N: how many features to select from each GO aspect and from the domains.
    neighbours : int
        The paper's Q: how many of its nearest genes each gene is joined to.
    alpha : float
        The chance that the propagation returns to the priors.
    quantile : float, optional
        The share of undecided genes to take as likely positives and as likely negatives, in place of the
        paper's thresholds.
    penalties : sequence of 5 floats, optional
        Fixed penalties of P, LP, WN, LN and RN, in place of tuning.
    random_state : int
        Seeds the inner folds.
    unlabeled : {"all", "well_annotated"}
        The genes from which a study draws U for this learner. `fit` takes the genes that it is given.
    """

    grid: ClassVar[list[Penalties]] = [
        (c, c / 2, c * weak, c * (1 + weak) / 2, c) for c in COSTS for weak in WEAK_NEGATIVE_SHARES
    ]

    def __init__(
        self,
        features_per_group: int = 1000,
        neighbours: int = 100,
        alpha: float = 0.8,
        quantile: float | None = None,
        penalties: Penalties | None = None,
        random_state: int = 0,
        unlabeled: UnlabeledPool = "all",
    ) -> None:
        super().__init__(features_per_group, penalties, random_state, unlabeled)
        self.neighbours = neighbours
        self.alpha = alpha
        self.quantile = quantile

    def groups(self, distances: np.ndarray, known: np.ndarray) -> np.ndarray:
        if not (0 < self.alpha <= 1 and self.neighbours >= 1 and 0 <= (self.quantile or 0) <= 0.5):
            raise InputError(
                "pudi needs alpha above 0 and up to 1, neighbours from 1, and quantile up to 0.5"
            )
        return partition(distances, known, self.neighbours, self.alpha, self.quantile)
