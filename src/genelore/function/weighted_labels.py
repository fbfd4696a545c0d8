"""The sum behind every vote."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import safe_sparse_dot

from genelore.chunks import chunks

DENSE_SHARE, DENSE_GENES = 0.15, 64  # weights that are fuller than this multiply faster as a dense array


def weighted_labels(weights: sparse.csr_array, labels: sparse.csr_array) -> np.ndarray:
    """Genes by terms, from the weights of genes by voters and the labels of voters by terms."""
    if weights.nnz <= DENSE_SHARE * np.prod(weights.shape):
        return safe_sparse_dot(weights, labels, dense_output=True)
    by_term = labels.T.tocsr()
    return np.vstack(
        [(by_term @ weights[rows].toarray().T).T for rows in chunks(weights.shape[0], DENSE_GENES)]
    )
