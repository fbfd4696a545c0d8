"""The weighted RBF SVM that PUDI and its rivals share. One kernel serves every inner fold and penalty."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from genelore.chunks import chunks
from genelore.disease.base import KNOWN, DiseaseLearner, inner_test_sets
from genelore.disease.draws import UnlabeledPool
from genelore.disease.partition import GROUPS, LP, WN, P
from genelore.disease.pudi_features import PudiFeatures, joined, squared_distances
from genelore.errors import InputError
from genelore.evaluation.calibration import fit_platt
from genelore.features.evidence import Evidence

Penalties = Sequence[float]  # one for each of `partition.GROUPS`
COSTS = (2, 0.5, 8, 32)  # the SVM's C; the first wins a tie, and serves where nothing is tuned
ENOUGH_HELD_OUT = 2000  # genes, past which further inner folds hardly change the choice of penalties
MAX_GENES = 25_000  # distances and kernel take 12 bytes a pair: 7.5 GB
GENES_AT_ONCE = 1024


class SvmLearner(DiseaseLearner):
    """An SVM on PUDI's features, with the penalties from `grid` that give the best F in inner folds.

    Scores are Platt's log-odds for a sample like the training genes, which a study draws half from the known
    ones. The threshold is the SVM's own boundary. Given `penalties`, or too few genes for inner folds, nothing
    is tuned: scores are the SVM's margins, and `predict_proba` merely squeezes them between 0 and 1.

    Attributes
    ----------
    penalties_ : sequence of 5 floats
        The penalties of P, LP, WN, LN and RN.
    groups_ : ndarray of shape (n_genes,)
        Each training gene's position in `partition.GROUPS`.
    calibrated_ : bool
        Whether scores are log-odds.
    """

    balanced = True
    grid: ClassVar[list[Penalties]]

    def __init__(
        self,
        features_per_group: int = 1000,
        penalties: Penalties | None = None,
        random_state: int = 0,
        unlabeled: UnlabeledPool = "all",
    ) -> None:
        self.features_per_group = features_per_group
        self.penalties = penalties
        self.random_state = random_state
        self.unlabeled = unlabeled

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
        vectors = joined(self.features_.vectors(evidence))
        distances = squared_distances(vectors, vectors)
        self.gamma_ = median_gamma(distances)
        kernel = rbf(distances, self.gamma_)
        self.penalties_, sigmoid = self._tune(distances, kernel, known)
        self.calibrated_ = sigmoid is not None
        self.slope_, self.threshold_ = sigmoid or (1.0, 0.0)
        self.sigmoid_ = (1.0, 0.0)
        self.groups_ = self.groups(distances, known)
        weights, self.intercept_ = self._train(kernel, self.groups_, self.penalties_)
        self.support_vectors_, self.weights_ = vectors[weights != 0], weights[weights != 0]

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
        test_sets = inner_test_sets(known, self.random_state)
        if self.penalties or not test_sets:
            return self.penalties or self.grid[0], None
        margins = np.empty((len(self.grid), len(known)))
        held_out = np.zeros(len(known), dtype=bool)
        for test in test_sets:
            train = ~test
            groups = self.groups(distances[train].compress(train, axis=1), known[train])
            among_train = kernel[train].compress(train, axis=1)
            test_to_train = kernel[test].compress(train, axis=1)
            for place, penalties in enumerate(self.grid):
                weights, intercept = self._train(among_train, groups, penalties, tuning=True)
                margins[place, test] = test_to_train @ weights + intercept
            held_out |= test
            if held_out.sum() >= ENOUGH_HELD_OUT:
                break
        margins, known = margins[:, held_out], known[held_out]
        called = margins >= 0
        f_measures = 2 * (called & known).sum(axis=1) / (called.sum(axis=1) + known.sum())
        best = np.argmax(f_measures)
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
