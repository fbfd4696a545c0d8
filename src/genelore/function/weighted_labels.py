"""The sum behind every vote."""

import numpy as np
from scipy import sparse

from genelore.chunks import chunks

DENSE_SHARE, DENSE_GENES = 0.05, 64  # weights that are fuller than this multiply faster as a dense array


def weighted_labels(weights: sparse.csr_array, labels: sparse.csr_array) -> np.ndarray:
    """Genes by terms, from the weights of genes by voters and the labels of voters by terms."""
    if weights.nnz <= DENSE_SHARE * np.prod(weights.shape):
        return (weights @ labels).toarray()
    by_term = labels.T.tocsr()
    return np.vstack(
        [(by_term @ weights[rows].toarray().T).T for rows in chunks(weights.shape[0], DENSE_GENES)]
    )
