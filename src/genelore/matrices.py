"""Picking cells of matrices: by place, by value, or the largest of each row."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from genelore.chunks import chunks

FULL_SHARE = 0.04  # A fuller matrix is searched faster as a dense one.
ROWS_AT_ONCE = 1000


def values_at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The value of each cell. For no cells, SciPy's own indexing gives a matrix."""
    return matrix[np.asarray(rows), np.asarray(columns)] if len(rows) else np.empty(0, matrix.dtype)


def at_least(matrix: sparse.csr_array, lowest: float) -> sparse.csr_array:
    """A copy without the lower values."""
    kept = matrix.copy()
    kept.data[kept.data < np.float32(lowest)] = 0
    kept.eliminate_zeros()
    return kept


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


def largest_cells(matrix: np.ndarray | sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` largest positive cells. Other places hold 0.

    Quicker than `strongest_links` on many short rows, but in no order, and any of equal cells may be taken.
    """
    columns = np.zeros((matrix.shape[0], count), dtype=np.int32)
    values = np.zeros(columns.shape, dtype=np.float32)
    if isinstance(matrix, np.ndarray) or matrix.nnz > FULL_SHARE * np.prod(matrix.shape):
        count = min(count, matrix.shape[1])
        for rows in chunks(len(columns), ROWS_AT_ONCE):
            part = matrix[rows] if isinstance(matrix, np.ndarray) else matrix[rows].toarray()
            columns[rows, :count] = np.argpartition(-part, count - 1, axis=1)[:, :count]
            values[rows, :count] = np.take_along_axis(part, columns[rows, :count], axis=1)
    else:
        matrix = without_weak_links(matrix, count)  # leaves less to sort
        cells = matrix.tocoo()
        places = np.arange(cells.nnz) - matrix.indptr[cells.row]
        kept, places = np.lexsort((-cells.data, cells.row))[places < count], places[places < count]
        columns[cells.row[kept], places], values[cells.row[kept], places] = cells.col[kept], cells.data[kept]
    return columns, values.clip(min=0)


def rows_of_cells(columns: np.ndarray, values: np.ndarray, width: int) -> sparse.csr_array:
    """The matrix that has each row's `values` in its `columns`."""
    rows, places = np.nonzero(values)
    return sparse.csr_array((values[rows, places], (rows, columns[rows, places])), shape=(len(values), width))
