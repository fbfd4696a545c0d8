"""The weighted RBF SVM that PUDI and its rivals share. One kernel serves every inner fold and penalty."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from scipy.special import expit
from sklearn import config_context
from sklearn.svm import SVC

from genelore.chunks import chunks
from genelore.disease.base import KNOWN, DiseaseLearner
from genelore.disease.partition import GROUPS, LP, WN, P
from genelore.disease.pudi_features import PudiFeatures, distances_between, joined
from genelore.errors import InputError
from genelore.evaluation.calibration import fit_platt
from genelore.evaluation.folds import stratified_folds
from genelore.features.evidence import Evidence
from genelore.features.kernels import squared_distances

Penalties = Sequence[float]  # one for each of `partition.GROUPS`
INNER_FOLDS = 3
MAX_GENES = 25_000  # distances and kernel take 12 bytes a pair: 7.5 GB
GENES_AT_ONCE = 2048


class SvmLearner(DiseaseLearner):
    """An SVM on PUDI's features, with the penalties from `grid` that give the best F in inner folds.

    Scores are Platt's log-odds for a balanced sample, and the threshold is the SVM's own boundary.
    Given `penalties`, nothing is tuned and scores are the SVM's margins.
    """

    balanced = True
    grid: ClassVar[list[Penalties]]

    def __init__(
        self, features_per_group: int = 1000, penalties: Penalties | None = None, random_state: int = 0
    ) -> None:
        self.features_per_group = features_per_group
        self.penalties = penalties
        self.random_state = random_state

    def predict_proba(self, X: object) -> np.ndarray:
        """For each gene, the chances of being unlabeled and known, were the two equally common."""
        return expit(np.outer(self.decision_function(X), [-1, 1]))

    def settings(self) -> dict[str, float]:
        sizes = np.bincount(self.groups_, minlength=len(GROUPS))
        return {
            "calibrated": self.calibrated_,
            **{f"penalty of {group}": value for group, value in zip(GROUPS, self.penalties_, strict=True)},
            **{f"size of {group}": size for group, size in zip(GROUPS, sizes, strict=True)},
        }

    def groups(self, distances: np.ndarray, known: np.ndarray) -> np.ndarray:
        return np.where(known, P, WN)

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        check_svm_size(len(evidence))
        known = labels == KNOWN
        self.features_ = PudiFeatures.select(evidence, known, self.features_per_group)
        vectors = self.features_.vectors(evidence)
        distances = distances_between(vectors)
        self.gamma_ = median_gamma(distances)
        kernel = rbf(distances, self.gamma_)
        self.penalties_, sigmoid = self._tune(distances, kernel, known)
        self.calibrated_ = sigmoid is not None
        self.slope_, self.threshold_ = sigmoid or (1.0, 0.0)
        self.groups_ = self.groups(distances, known)
        weights, self.intercept_ = self._train(kernel, self.groups_, self.penalties_)
        self.support_vectors_, self.weights_ = joined(vectors)[weights != 0], weights[weights != 0]

    def _score(self, evidence: Evidence) -> np.ndarray:
        margins = np.empty(len(evidence))
        for genes in chunks(len(evidence), GENES_AT_ONCE):
            vectors = joined(self.features_.vectors(evidence[genes]))
            kernel = rbf(squared_distances(vectors, self.support_vectors_), self.gamma_)
            margins[genes] = kernel @ self.weights_ + self.intercept_
        return self.slope_ * margins + self.threshold_

    def _train(
        self, kernel: np.ndarray, groups: np.ndarray, penalties: Penalties, tuning: bool = False
    ) -> tuple[np.ndarray, float]:
        return weighted_svm(kernel, groups, penalties)

    def _tune(
        self, distances: np.ndarray, kernel: np.ndarray, known: np.ndarray
    ) -> tuple[Penalties, tuple[float, float] | None]:
        """The best penalties, with the slope and intercept of Platt's sigmoid on their held-out margins."""
        if self.penalties or min(known.sum(), (~known).sum()) < INNER_FOLDS:
            return self.penalties or self.grid[0], None
        folds = stratified_folds(known, INNER_FOLDS, self.random_state)
        margins = np.empty((len(self.grid), len(known)))
        for fold in range(INNER_FOLDS):
            train = folds != fold
            groups = self.groups(distances[train].compress(train, axis=1), known[train])
            inner = kernel[train].compress(train, axis=1)
            weights, intercepts = zip(*(self._train(inner, groups, p, True) for p in self.grid), strict=True)
            held_out = kernel[~train].compress(train, axis=1) @ np.transpose(weights) + intercepts
            margins[:, ~train] = held_out.T
        called = margins >= 0
        best = np.argmax((called & known).sum(axis=1) / (called.sum(axis=1) + known.sum()))
        slope, intercept = fit_platt(margins[best], known)
        # A sigmoid that runs backwards, as it can on a few genes, would turn the ranking over.
        return self.grid[best], (slope, intercept) if slope > 0 else None


def check_svm_size(genes: int) -> None:
    if genes > MAX_GENES:
        raise InputError(
            f"pudi, prodige and smalter compare all pairs of their {genes:,} training genes, and take at most "
            f"{MAX_GENES:,}. Use `ensemble`."
        )


def median_gamma(distances: np.ndarray) -> float:
    """1 over the median squared distance between genes, from at most about 1,000 rows."""
    rows = np.arange(0, len(distances), max(len(distances) // 1000, 1))
    others = distances[rows][rows[:, None] != np.arange(len(distances))]
    return 1 / max(float(np.median(others)), 1e-6)


def rbf(distances: np.ndarray, gamma: float) -> np.ndarray:
    """exp(-gamma d²), worked out in single precision and stored in the double that libsvm wants."""
    kernel = np.empty(distances.shape)
    for genes in chunks(len(distances), 64):
        kernel[genes] = np.exp(distances[genes] * np.float32(-gamma))
    return kernel


def weighted_svm(kernel: np.ndarray, groups: np.ndarray, penalties: Penalties) -> tuple[np.ndarray, float]:
    """Each gene's signed weight, and the intercept, with P and LP as the positive class."""
    with config_context(assume_finite=True, skip_parameter_validation=True):
        svm = SVC(kernel="precomputed", cache_size=400)
        svm.fit(kernel, groups <= LP, sample_weight=np.asarray(penalties, dtype=float)[groups])
    weights = np.zeros(len(groups))
    weights[svm.support_] = svm.dual_coef_[0]
    return weights, float(svm.intercept_[0])
