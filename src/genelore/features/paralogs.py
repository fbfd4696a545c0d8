"""Groups of close paralogs, which folds keep together."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet

from genelore.chunks import chunks
from genelore.features.evidence import Block, Evidence
from genelore.features.words import telling_words, word_vectors

MIN_SHARED_WORDS = 0.03  # in yeast, such pairs have about a third of their residues identical
MAX_GROUP_SHARE, ALWAYS_ALLOWED_SIZE = 0.02, 10
GENES_WITH_ALL_WORDS, GENES_AT_ONCE = 30_000, 2000


def paralog_groups(evidence: Evidence) -> np.ndarray | None:
    """A group number for each of `evidence.genes`, or None without sequences.

    The closest pairs are joined first. A group stops growing at 2% of the genes, since proteins of several
    domains would otherwise chain families into one group that fills a fold.
    """
    blocks = evidence.of_kind("kmers").values()
    if not blocks:
        return None
    pairs = sparse.triu(sum(close_pairs(block.values) for block in blocks), k=1, format="coo")
    order = np.argsort(-pairs.data, kind="stable")
    genes = range(len(evidence.genes))
    groups, largest = DisjointSet(genes), max(MAX_GROUP_SHARE * len(genes), ALWAYS_ALLOWED_SIZE)
    for first, second in zip(pairs.row[order].tolist(), pairs.col[order].tolist(), strict=True):
        if groups.subset_size(first) + groups.subset_size(second) <= largest:
            groups.merge(first, second)
    return np.unique([groups[gene] for gene in genes], return_inverse=True)[1]


def homolog_block(words: Block, genes: np.ndarray) -> Block:
    """Sequence words as families: a column for each gene, which marks the genes close to it."""
    return Block("domains", close_pairs(words.values).sign(), "like " + genes, words.present)


def close_pairs(words: sparse.csr_array, least: float = MIN_SHARED_WORDS) -> sparse.csr_array:
    """Genes by genes: the share of their words that close pairs have in common.

    Chance matches grow with the square of the genes, so a large genome is compared on a sample of the words.
    """
    one_in = words.shape[0] // GENES_WITH_ALL_WORDS + 1
    vectors = word_vectors(words, telling_words(words)[::one_in])
    by_word, parts = vectors.T.tocsr() * one_in, []
    for genes in chunks(words.shape[0], GENES_AT_ONCE):
        shared = vectors[genes] @ by_word
        shared.data[shared.data < least] = 0
        shared.eliminate_zeros()
        parts.append(shared)
    return sparse.vstack(parts)
