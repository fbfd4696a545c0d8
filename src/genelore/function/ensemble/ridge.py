"""Kernel ridge regression on a weighted sum of the sources' kernels.

With H the inverse of the kernel plus the identity, and A = H Y, the residuals of a group g that is left out
are inverse(H[g, g]) A[g] (Rasmussen and Williams 2006, eq. 5.12), so holding genes out costs no refit.
"""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from scipy import linalg
from sklearn.utils.extmath import safe_sparse_dot

from genelore.chunks import chunks
from genelore.features.kernels import squared_distances
from genelore.function.ensemble.encoders import View, Views, select
from genelore.function.ensemble.members import (
    GENES_AT_ONCE,
    HELD_OUT_GENES,
    REBUILT,
    Member,
    MemberScores,
    TrainingGenes,
)

MAX_GENES = 12_000  # bounds the kernel's size; other members learn from the remaining genes
INTERCEPT = 1  # a constant kernel, through which each term learns its own level

KernelWeights = dict[str, np.ndarray]


@dataclass
class Ridge(Member):
    """Learns from the first `genes` training genes. `weights` has one number for each kernel of a source."""

    weights: KernelWeights
    genes: int
    coefficients: Any = field(default=None, metadata=REBUILT)
    intercepts: Any = field(default=None, metadata=REBUILT)

    @classmethod
    def fit(cls, training: TrainingGenes, weights: KernelWeights) -> tuple[Self, MemberScores]:
        training = training.first(MAX_GENES)
        ridge = cls(weights, len(training))
        inverse = ridge._solve(training)
        residuals = ridge.coefficients[:HELD_OUT_GENES] / inverse.diagonal()[:HELD_OUT_GENES, None]
        for group in np.flatnonzero(np.bincount(training.groups) > 1):
            genes = np.flatnonzero(training.groups == group)
            wanted = genes < HELD_OUT_GENES
            residuals[genes[wanted]] = (
                np.linalg.inv(inverse[np.ix_(genes, genes)])[wanted] @ ridge.coefficients[genes]
            )
        return ridge, MemberScores(training.labels[:HELD_OUT_GENES].toarray() - residuals)

    def rebuild(self, training: TrainingGenes) -> None:
        if self.coefficients is None:
            self._solve(training.first(self.genes))

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        known = training.first(self.genes).views
        return MemberScores(_joint_kernel(views, known, self.weights) @ self.coefficients + self.intercepts)

    def _solve(self, training: TrainingGenes) -> np.ndarray:
        """Sets the coefficients and intercepts, and returns H."""
        kernel = np.empty((len(training),) * 2, dtype=np.float32)
        for rows in chunks(len(training), GENES_AT_ONCE):
            kernel[rows] = _joint_kernel(select(training.views, rows), training.views, self.weights)
        inverse = regularised_inverse(kernel)
        coefficients = np.empty(training.labels.shape, dtype=np.float32)
        labels_by_term = training.labels.T.tocsr()
        for rows in chunks(len(training), GENES_AT_ONCE // 4):
            part = inverse[:, rows]
            # The prior comes off afterwards, as centring the labels would make them dense.
            coefficients[rows] = (labels_by_term @ part).T - np.outer(part.sum(axis=0), training.prior)
        self.intercepts = training.prior + INTERCEPT * coefficients.sum(axis=0)
        self.coefficients = coefficients
        return inverse


def regularised_inverse(kernel: np.ndarray) -> np.ndarray:
    """Overwrites the kernel, which as its own transpose is already in the order that LAPACK wants."""
    kernel += INTERCEPT
    kernel[np.diag_indices_from(kernel)] += 1
    return linalg.inv(kernel.T, overwrite_a=True, check_finite=False, assume_a="pos")


def _joint_kernel(views: Views, others: Views, weights: KernelWeights) -> np.ndarray:
    joint: Any = None
    for name in weights:
        for weight, kernel in zip(weights[name], source_kernels(views[name], others[name]), strict=True):
            kernel *= weight
            joint = kernel if joint is None else np.add(joint, kernel, out=joint)
    return joint


def source_kernels(view: View, other: View) -> list[np.ndarray]:
    """A Laplace kernel on points and a linear one on profiles."""
    kernels = []
    if view.points is not None:
        kernel = squared_distances(view.points, other.points)
        np.sqrt(kernel, out=kernel)
        kernel *= -((2 * view.points.shape[1]) ** -0.5)
        kernels.append(np.exp(kernel, out=kernel))
    if view.profiles is not None:
        kernels.append(safe_sparse_dot(view.profiles, other.profiles_by_feature, dense_output=True))
    return kernels
