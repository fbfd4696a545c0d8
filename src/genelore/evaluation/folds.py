"""Dividing genes into folds."""

from collections.abc import Sequence

import numpy as np


def split_by_shares(
    count: int, shares: Sequence[float], seed: int, groups: np.ndarray | None = None
) -> np.ndarray:
    """Give each of `count` genes a random part, 0 and up, sized by `shares`. A group stays in one part."""
    _, group, sizes = np.unique(
        np.arange(count) if groups is None else groups, return_inverse=True, return_counts=True
    )
    order = np.random.default_rng(seed).permutation(len(sizes))
    # Largest groups first, so that the many small ones can even the parts out.
    order = order[np.argsort(-sizes[order], kind="stable")]
    filled = [0.0] * len(shares)
    part_of_group = np.empty(len(sizes), dtype=int)
    for chosen, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
        part = part_of_group[chosen] = filled.index(min(filled))
        filled[part] += size / shares[part]
    return part_of_group[group]


def random_folds(count: int, folds: int, seed: int, groups: np.ndarray | None = None) -> np.ndarray:
    """The fold, from 0, of each of `count` genes."""
    return split_by_shares(count, [1] * folds, seed, groups)


def stratified_folds(classes: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Folds that each get the same share of every class."""
    order = np.random.default_rng(seed).permutation(len(classes))
    order = order[np.argsort(classes[order], kind="stable")]
    fold = np.empty(len(classes), dtype=int)
    fold[order] = np.arange(len(classes)) % folds
    return fold


def tuning_rows(
    count: int, seed: int, validation: np.ndarray | None, groups: np.ndarray | None
) -> np.ndarray:
    """The training rows kept for tuning: a benchmark's own, or else a random third."""
    if validation is not None and np.any(validation):
        return np.asarray(validation, dtype=bool)
    return random_folds(count, 3, seed, groups) == 2
