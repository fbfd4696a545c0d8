"""Dividing genes into folds."""

import warnings
from collections.abc import Sequence

import numpy as np


def split_by_shares(
    count: int, shares: Sequence[float], seed: int, groups: np.ndarray | None = None
) -> np.ndarray:
    """Give each of `count` genes a random part, 0 and up, sized by `shares`. A group stays in one part.

    scikit-learn's `GroupKFold` has no unequal shares, and once it shuffles it evens out groups, not genes.
    """
    groups = np.arange(count) if groups is None else groups
    _, group_of_gene, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    order = np.random.default_rng(seed).permutation(len(sizes))
    # Largest groups first, so that the many small ones can even the parts out.
    order = order[np.argsort(-sizes[order], kind="stable")]
    filled = [0.0] * len(shares)
    part_of_group = np.empty(len(sizes), dtype=int)
    for group, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
        emptiest = filled.index(min(filled))
        part_of_group[group] = emptiest
        filled[emptiest] += size / shares[emptiest]
    return part_of_group[group_of_gene]


def random_folds(count: int, folds: int, seed: int, groups: np.ndarray | None = None) -> np.ndarray:
    """The fold, from 0, of each of `count` genes."""
    return split_by_shares(count, [1] * folds, seed, groups)


def stratified_folds(classes: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """The fold, from 0, of each gene. Every fold gets the same share of every class."""
    # A second of imports, which the other splits do without.
    from sklearn.model_selection import StratifiedKFold

    _, class_sizes = np.unique(classes, return_counts=True)
    splitter = StratifiedKFold(min(folds, int(class_sizes.max())), shuffle=True, random_state=seed)
    fold = np.empty(len(classes), dtype=int)
    with warnings.catch_warnings():
        # A disease may well have fewer known genes than there are folds.
        warnings.filterwarnings("ignore", "The least populated class")
        for number, (_, held_out) in enumerate(splitter.split(classes, classes)):
            fold[held_out] = number
    return fold


def tuning_rows(
    count: int, seed: int, validation: np.ndarray | None, groups: np.ndarray | None
) -> np.ndarray:
    """The training rows kept for tuning: a benchmark's own, or else a random third."""
    if validation is not None and np.any(validation):
        return np.asarray(validation, dtype=bool)
    return random_folds(count, 3, seed, groups) == 2
