"""A matrix of genes by columns, of which most are sparse and a few dense, and its principal components."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import qr

COMMON_SHARE = 0.03  # a column that more of the genes hold is quicker to multiply as a dense one


@dataclass(frozen=True)
class DesignMatrix:
    """Genes by columns, the sparse columns first."""

    sparse: sparse.csr_array
    dense: np.ndarray

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: np.ndarray | slice) -> "DesignMatrix":
        return DesignMatrix(self.sparse[rows], self.dense[rows])

    def __matmul__(self, weights: np.ndarray) -> np.ndarray:
        width = self.sparse.shape[1]
        return self.sparse @ weights[:width] + self.dense @ weights[width:]

    def weighted_sums(self, by_gene: np.ndarray) -> np.ndarray:
        """Each column summed over genes, for each column of weights: the transpose times `by_gene`."""
        return np.concatenate([self.sparse.T @ by_gene, self.dense.T @ by_gene])

    def mean(self) -> np.ndarray:
        return self.weighted_sums(np.full(len(self), 1 / len(self), np.float32))

    def holders(self) -> np.ndarray:
        """How many of the genes have each sparse column."""
        return np.bincount(self.sparse.indices, minlength=self.sparse.shape[1])

    def squared_lengths(self) -> np.ndarray:
        return squared_lengths(self.sparse) + np.einsum("ij,ij->i", self.dense, self.dense)

    def products(self, others: "DesignMatrix") -> np.ndarray:
        """These genes by the others: the dot products of their rows."""
        is_common = self.holders() > COMMON_SHARE * len(self)
        products = self.dense @ others.dense.T
        products += self.sparse[:, is_common].toarray() @ others.sparse[:, is_common].toarray().T
        products += (self.sparse @ scaled(others.sparse, ~is_common).T).toarray()
        return products


def scaled(values: sparse.csr_array, by_column: np.ndarray) -> sparse.csr_array:
    """Each column times its factor. SciPy's own product takes several times as long."""
    data = values.data * by_column[values.indices]
    product = sparse.csr_array((data, values.indices.copy(), values.indptr.copy()), values.shape)
    product.eliminate_zeros()
    return product


def squared_lengths(values: sparse.csr_array) -> np.ndarray:
    squares = sparse.csr_array((np.square(values.data), values.indices, values.indptr), values.shape)
    return squares @ np.ones(values.shape[1], values.dtype)


def principal_components(matrix: DesignMatrix, number: int) -> tuple[np.ndarray, np.ndarray]:
    """Directions as columns, and the sum of squares along each, by subspace iteration (Halko et al. 2011)."""
    basis = np.random.default_rng(0).standard_normal((len(matrix), min(number, len(matrix))), np.float32)
    for _ in range(2):
        basis = qr(matrix @ matrix.weighted_sums(centred(basis)), mode="economic")[0]
    directions = qr(matrix.weighted_sums(centred(basis)), mode="economic")[0]
    projections = centred(matrix @ directions)
    variance, rotation = np.linalg.eigh(projections.T @ projections)
    return directions @ rotation, np.maximum(variance, 0)


def centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=0, dtype=np.float64).astype(np.float32)
