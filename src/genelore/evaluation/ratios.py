"""Ratios that are defined for empty counts too."""

import numpy as np


def ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """Division in which nothing out of nothing is 0, as the precision of an empty prediction is."""
    return numerator / np.where(denominator == 0, 1, denominator)


def f_measure(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    return ratio(2 * precision * recall, precision + recall)
