"""Groups of close paralogs, which folds keep together."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet

from genelore.chunks import chunks
from genelore.features.evidence import Block, Evidence
from genelore.features.words import telling_words, word_vectors
from genelore.matrices import at_least

MIN_SHARED_WORDS = 0.03  # in yeast, such pairs have about a third of their residues identical
FAINT_SHARED_WORDS = 0.005
MAX_GROUP_SHARE, ALWAYS_ALLOWED_SIZE = 0.02, 10
GENES_WITH_ALL_WORDS, GENES_AT_ONCE = 30_000, 2000


def shared_words(evidence: Evidence) -> dict[str, sparse.csr_array]:
    """The `close_pairs` of each block of sequence words, down to those that are only faintly alike."""
    return {
        name: close_pairs(block.values, FAINT_SHARED_WORDS)
        for name, block in evidence.of_kind("kmers").items()
    }


def paralog_groups(shared: dict[str, sparse.csr_array]) -> np.ndarray | None:
    """From `shared_words`: a group number for each gene, or None without sequences.

    The closest pairs are joined first. A group stops growing at 2% of the genes, since proteins of several
    domains would otherwise chain families into one group that fills a fold.
    """
    if not shared:
        return None
    pairs = sparse.triu(sum(at_least(each, MIN_SHARED_WORDS) for each in shared.values()), k=1, format="coo")
    order = np.argsort(-pairs.data, kind="stable")
    genes = range(pairs.shape[0])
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
        parts.append(at_least(vectors[genes] @ by_word, least))
    return sparse.vstack(parts)
