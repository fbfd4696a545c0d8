"""One term's classifier: rebalance, tune, calibrate (Feng et al. 2017, sections 2.4 and 2.5)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from imblearn.over_sampling import SMOTE
from scipy.special import expit
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from genelore.chunks import chunks
from genelore.evaluation.calibration import fit_platt
from genelore.evaluation.ranking import auroc
from genelore.features.kernels import rbf_kernel

Rebalance = Literal["smote", "class_weights", "none"]
BaseLearner = Literal["svm", "logistic"]
Margins = Callable[[np.ndarray], np.ndarray]

SVM_PENALTIES = (0.5, 2.0, 8.0)
LOGISTIC_PENALTIES = (0.001, 0.01, 0.1, 1.0)
SMOTE_NEIGHBOURS = 5
GENES_AT_ONCE, KERNEL_ROWS_AT_ONCE = 512, 256


@dataclass(frozen=True)
class TermClassifier:
    margins: Margins
    slope: float
    offset: float

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return expit(self.slope * self.margins(features) + self.offset)


@dataclass(frozen=True)
class Prior:
    """Stands in for a term with too few genes to learn from."""

    share: float

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return np.full(len(features), self.share)


@dataclass(frozen=True)
class SvmMargins:
    support: np.ndarray
    weights: np.ndarray
    intercept: float

    def __call__(self, features: np.ndarray) -> np.ndarray:
        gamma, parts = 1 / features.shape[1], chunks(len(features), GENES_AT_ONCE)
        single = features.astype(np.float32)
        margins = [rbf_kernel(single[genes], self.support, gamma) @ self.weights for genes in parts]
        return np.concatenate(margins) + self.intercept


def fit_term_classifier(
    features: np.ndarray,
    has_term: np.ndarray,
    tuning: np.ndarray,
    rebalance: Rebalance,
    learner: BaseLearner,
    seed: int,
) -> TermClassifier:
    """Fit on the rows outside `tuning`. The real genes in `tuning` choose the penalty and fit the sigmoid."""
    fit_features, fit_labels = features[~tuning], has_term[~tuning]
    if rebalance == "smote":
        fit_features, fit_labels = oversample(fit_features, fit_labels, seed)
    class_weight = "balanced" if rebalance == "class_weights" else None
    fit_grid = _svm_grid if learner == "svm" else _logistic_grid
    with config_context(assume_finite=True):
        models, margins = fit_grid(fit_features, fit_labels, features[tuning], class_weight)
    best = int(np.argmax(np.nan_to_num([auroc(has_term[tuning], each) for each in margins])))
    return TermClassifier(models[best], *fit_platt(margins[best], has_term[tuning]))


def oversample(features: np.ndarray, labels: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """SMOTE on whichever class is smaller."""
    neighbours = min(SMOTE_NEIGHBOURS, int(np.bincount(labels).min()) - 1)
    return SMOTE(k_neighbors=neighbours, random_state=seed).fit_resample(features, labels)


def _svm_grid(
    features: np.ndarray, labels: np.ndarray, tuning_features: np.ndarray, class_weight: str | None
) -> tuple[list[Margins], list[np.ndarray]]:
    # BLAS makes the kernels once for the whole grid; libsvm would make them pair by pair for each penalty.
    # Single precision is what it keeps them in.
    gamma, single = 1 / features.shape[1], features.astype(np.float32)
    kernel = _symmetric_kernel(single, gamma)
    tuning_kernel = rbf_kernel(tuning_features.astype(np.float32), single, gamma).astype(float)
    models: list[Margins] = []
    margins = []
    for penalty in SVM_PENALTIES:
        svm = SVC(C=penalty, kernel="precomputed", class_weight=class_weight).fit(kernel, labels)
        weights = np.zeros(len(features))
        weights[svm.support_] = svm.dual_coef_[0]
        models.append(SvmMargins(single[svm.support_], svm.dual_coef_[0], svm.intercept_[0]))
        margins.append(tuning_kernel @ weights + svm.intercept_[0])
    return models, margins


def _symmetric_kernel(features: np.ndarray, gamma: float) -> np.ndarray:
    """In bands of rows that fit the processor's cache, each up to the diagonal and then mirrored."""
    kernel = np.empty((len(features), len(features)))
    for rows in chunks(len(features), KERNEL_ROWS_AT_ONCE):
        band = rbf_kernel(features[rows], features[: rows.stop], gamma)
        kernel[rows, : rows.stop], kernel[: rows.stop, rows] = band, band.T
    return kernel


def _logistic_grid(
    features: np.ndarray, labels: np.ndarray, tuning_features: np.ndarray, class_weight: str | None
) -> tuple[list[Margins], list[np.ndarray]]:
    models = [
        LogisticRegression(C=penalty, class_weight=class_weight, max_iter=1000)
        .fit(features, labels)
        .decision_function
        for penalty in LOGISTIC_PENALTIES
    ]
    return models, [model(tuning_features) for model in models]
