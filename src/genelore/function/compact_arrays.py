"""Arrays rearranged, without loss, so that a zip file holds them in about half the space."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse


@dataclass
class BytePlanes:
    """Every value's first byte, then every second byte, and so on. Integers are first replaced by their steps.

    Sorted indices take small steps, and floats share their exponents, so some planes are nearly constant.
    """

    planes: np.ndarray
    dtype: str
    shape: list[int]

    @classmethod
    def of(cls, array: np.ndarray) -> Self:
        values = np.ascontiguousarray(array).ravel()
        if values.dtype.kind == "i":
            values = np.diff(values, prepend=values.dtype.type(0))
        planes = np.ascontiguousarray(values.view(np.uint8).reshape(-1, values.itemsize).T)
        return cls(planes, values.dtype.str, list(array.shape))

    def restored(self) -> np.ndarray:
        values = np.ascontiguousarray(self.planes.T).view(self.dtype).ravel()
        if values.dtype.kind == "i":
            values = values.cumsum(dtype=values.dtype)
        return values.reshape(self.shape)


@dataclass
class SparseParts:
    """A sparse matrix as its arrays, each of which can then become `BytePlanes`."""

    values: np.ndarray
    columns: np.ndarray
    row_starts: np.ndarray
    shape: list[int]

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> Self:
        matrix = sparse.csr_array(matrix)
        return cls(matrix.data, matrix.indices, matrix.indptr, list(matrix.shape))

    def restored(self) -> sparse.csr_array:
        return sparse.csr_array((self.values, self.columns, self.row_starts), tuple(self.shape))
