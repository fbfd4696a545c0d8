"""Reading cells of sparse matrices."""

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


def largest_cells(matrix: np.ndarray | sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` largest positive cells, in no order. Other places hold 0."""
    columns = np.zeros((matrix.shape[0], count), dtype=np.int32)
    values = np.zeros(columns.shape, dtype=np.float32)
    if isinstance(matrix, np.ndarray) or matrix.nnz > FULL_SHARE * np.prod(matrix.shape):
        count = min(count, matrix.shape[1])
        for rows in chunks(len(columns), ROWS_AT_ONCE):
            part = matrix[rows] if isinstance(matrix, np.ndarray) else matrix[rows].toarray()
            columns[rows, :count] = np.argpartition(-part, count - 1, axis=1)[:, :count]
            values[rows, :count] = np.take_along_axis(part, columns[rows, :count], axis=1)
    else:
        cells = matrix.tocoo()
        places = np.arange(cells.nnz) - matrix.indptr[cells.row]
        kept, places = np.lexsort((-cells.data, cells.row))[places < count], places[places < count]
        columns[cells.row[kept], places], values[cells.row[kept], places] = cells.col[kept], cells.data[kept]
    return columns, values.clip(min=0)


def rows_of_cells(columns: np.ndarray, values: np.ndarray, width: int) -> sparse.csr_array:
    """The matrix that has each row's `values` in its `columns`."""
    rows, places = np.nonzero(values)
    return sparse.csr_array((values[rows, places], (rows, columns[rows, places])), shape=(len(values), width))
