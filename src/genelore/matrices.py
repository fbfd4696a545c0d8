"""Reading cells of sparse matrices."""

import numpy as np
from scipy import sparse


def values_at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The value of each cell. For no cells, SciPy's own indexing gives a matrix."""
    return matrix[np.asarray(rows), np.asarray(columns)] if len(rows) else np.empty(0, matrix.dtype)


def at_least(matrix: sparse.csr_array, lowest: float) -> sparse.csr_array:
    """A copy without the lower values."""
    kept = matrix.copy()
    kept.data[kept.data < np.float32(lowest)] = 0
    kept.eliminate_zeros()
    return kept
