"""Finding homologs by the sequence words that they share."""

import numpy as np
from scipy import sparse

MAX_GENES_PER_WORD = 100


def telling_words(words: sparse.csr_array) -> np.ndarray:
    """The sorted columns in use. Very common words are left out, which keeps comparisons near-linear."""
    genes = np.zeros(words.shape[1], dtype=np.int32)
    np.add.at(genes, words.indices, np.int32(1))
    return np.flatnonzero((genes > 0) & (genes <= MAX_GENES_PER_WORD)).astype(np.int32)


def word_vectors(words: sparse.csr_array, vocabulary: np.ndarray) -> sparse.csr_array:
    """Rows over `vocabulary` whose products are the share of words that two proteins have in common."""
    scale = np.maximum(np.diff(words.indptr), 1).astype(np.float32) ** -0.5
    kept = words[:, vocabulary]
    return sparse.csr_array((np.repeat(scale, np.diff(kept.indptr)), kept.indices, kept.indptr), kept.shape)
