"""Each gene's closest genes, from a matrix of similarities."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse


def strongest_links(links: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row of a dense or sparse matrix: its `count` largest cells' columns and values, best first.

    Of equal cells the first come first. A row with fewer is filled with 0.
    """
    if sparse.issparse(links):
        rows = [(links.indices[start:end], links.data[start:end]) for start, end in pairwise(links.indptr)]
    else:
        every_column = np.arange(links.shape[1])
        rows = [(every_column, row) for row in links]
    best_columns = np.zeros((len(rows), count), dtype=np.int32)
    best_values = np.zeros(best_columns.shape, dtype=np.float32)
    for row, (columns, values) in enumerate(rows):
        if len(values) > count:
            kept = values >= np.partition(values, -count)[-count]
            columns, values = columns[kept], values[kept]
        best = np.lexsort((columns, -values))[:count]
        best_columns[row, : len(best)], best_values[row, : len(best)] = columns[best], values[best]
    return best_columns, best_values


def without_weak_links(links: sparse.csr_array, count: int) -> sparse.csr_array:
    """Each row's `count` largest cells, and those that tie with them."""
    links = links.copy()
    for row in np.flatnonzero(np.diff(links.indptr) > count):
        values = links.data[links.indptr[row] : links.indptr[row + 1]]
        values[values < np.partition(values, -count)[-count]] = 0
    links.eliminate_zeros()
    return links
