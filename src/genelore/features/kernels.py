"""Distances and kernels by matrix products."""

import numpy as np


def squared_distances(a: np.ndarray, b: np.ndarray | None = None) -> np.ndarray:
    """Squared Euclidean distances between the rows of `a` and of `b` (default `a`), in their precision."""
    other = a if b is None else b
    distances = a @ other.T
    distances *= -2
    distances += np.einsum("ij,ij->i", a, a)[:, None]
    distances += np.einsum("ij,ij->i", other, other)
    return distances.clip(0, np.inf, out=distances)


def rbf_kernel(a: np.ndarray, b: np.ndarray | None, gamma: float) -> np.ndarray:
    kernel = squared_distances(a, b)
    kernel *= -gamma
    return np.exp(kernel, out=kernel)
