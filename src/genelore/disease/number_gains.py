"""Each number's own part in a linear score, although the numbers also act together."""

import numpy as np

from genelore.disease.design import Design


def values_and_slopes(
    design: Design, dense: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Genes by plain numbers, twice: the departure from a missing value or average count, and its weight.

    The weight holds the number's part in the combined features, as their mean slope on the way from the one to the
    other (integrated gradients, Sundararajan et al. 2017). So the products sum to what all numbers add.
    """
    plain = len(design.centre)
    start = np.where(design.dense_columns["kind"][:plain] == "count", design.centre, 0).astype(np.float32)
    values = dense[:, :plain] + design.centre - start
    slopes = np.tile(weights[:plain], (len(dense), 1))
    if design.combiner:
        for node, share in zip(*np.polynomial.legendre.leggauss(2), strict=True):
            on_the_way = start + values * np.float32((node + 1) / 2)
            slopes += design.combiner.slopes(on_the_way, weights[plain:]) * np.float32(share / 2)
    return values, slopes
