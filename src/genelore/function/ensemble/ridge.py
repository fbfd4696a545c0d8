"""Kernel ridge regression on a weighted sum of the sources' kernels.

With H the inverse of the kernel plus the identity, and A = H Y, the residuals of a group g that is left out
are inverse(H[g, g]) A[g] (Rasmussen and Williams 2006, eq. 5.12), so holding genes out costs no refit.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import linalg

from genelore.features.kernels import squared_distances
from genelore.function.ensemble.members import HELD_OUT_GENES, Answer, Training, chunks
from genelore.function.ensemble.sources import View, Views, select

MAX_GENES = 12_000  # bounds the kernel's size; other members learn from the remaining genes
INTERCEPT = 1  # a constant kernel, through which each term learns its own level

Weights = dict[str, np.ndarray]


@dataclass
class Ridge:
    """Learns from the first MAX_GENES training genes. `weights` has one number for each kernel of a source."""

    weights: Weights
    coefficients: np.ndarray
    intercepts: np.ndarray

    @classmethod
    def fit(cls, training: Training, weights: Weights) -> tuple[Self, Answer]:
        training = training[:MAX_GENES]
        kernel = np.empty((len(training),) * 2, dtype=np.float32)
        for rows in chunks(len(training)):
            kernel[rows] = _joint_kernel(select(training.views, rows), training.views, weights)
        inverse = regularised_inverse(kernel)
        labels = training.labels.toarray()
        coefficients = inverse @ (labels - training.prior)
        residuals = coefficients / inverse.diagonal()[:, None]
        for group in np.flatnonzero(np.bincount(training.groups) > 1):
            rows = np.flatnonzero(training.groups == group)
            residuals[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], coefficients[rows])
        held_out = labels[:HELD_OUT_GENES] - residuals[:HELD_OUT_GENES]
        return cls(weights, coefficients, training.prior + INTERCEPT * coefficients.sum(axis=0)), [held_out]

    def answer(self, views: Views, training: Training) -> Answer:
        known = {name: training.views[name][: len(self.coefficients)] for name in self.weights}
        return [_joint_kernel(views, known, self.weights) @ self.coefficients + self.intercepts]


def regularised_inverse(kernel: np.ndarray) -> np.ndarray:
    """Overwrites the kernel, which as its own transpose is already in the order that LAPACK wants."""
    kernel += INTERCEPT
    kernel[np.diag_indices_from(kernel)] += 1
    return linalg.inv(kernel.T, overwrite_a=True, check_finite=False, assume_a="pos")


def _joint_kernel(views: Views, others: Views, weights: Weights) -> np.ndarray:
    kernels = [kernel for name in weights for kernel in source_kernels(views[name], others[name])]
    return np.tensordot(np.concatenate(list(weights.values())), kernels, 1)


def source_kernels(view: View, other: View) -> list[np.ndarray]:
    """A Laplace kernel on points and a linear one on profiles."""
    kernels = []
    if view.points is not None:
        distances = np.sqrt(squared_distances(view.points, other.points) / (2 * view.points.shape[1]))
        kernels.append(np.exp(-distances))
    if view.profiles is not None:
        kernels.append((other.profiles @ view.profiles.T).toarray().T)
    return kernels
