"""Finding homologs by the sequence words that they share."""

import numpy as np
from scipy import sparse

MAX_GENES_PER_WORD = 100


def telling_words(words: sparse.csr_array) -> np.ndarray:
    """The sorted columns in use. Very common words are left out, which keeps comparisons near-linear."""
    columns, genes = np.unique(words.indices, return_counts=True)
    return columns[genes <= MAX_GENES_PER_WORD].astype(np.int32)


def word_vectors(words: sparse.csr_array, vocabulary: np.ndarray) -> sparse.csr_array:
    """Rows over `vocabulary` whose products are the share of words that two proteins have in common."""
    scale = np.maximum(np.diff(words.indptr), 1).astype(np.float32) ** -0.5
    # Several times quicker than `words[:, vocabulary]`, which goes through all the millions of columns.
    place_from_1 = np.zeros(words.shape[1], dtype=np.int32)
    place_from_1[vocabulary] = np.arange(1, len(vocabulary) + 1, dtype=np.int32)
    places = place_from_1[words.indices] - 1
    values = np.repeat(scale, np.diff(words.indptr)) * (places >= 0)
    vectors = sparse.csr_array((values, places, words.indptr.copy()), (words.shape[0], len(vocabulary)))
    vectors.eliminate_zeros()
    return vectors
