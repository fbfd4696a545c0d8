"""The plain way to use each kind of evidence but a network: a vote of the most similar annotated genes."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import StandardScaler, normalize

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence, Kind
from genelore.features.kernels import squared_distances
from genelore.features.words import telling_words, word_vectors
from genelore.function.similar_genes import SimilarGeneVote, Similarities
from genelore.ontology.hierarchy import Hierarchy

MAX_Z_SCORE = 5


class NearestNeighbours(SimilarGeneVote):
    """A vote of the genes that are closest in the tables, embeddings and sequence descriptors.

    Columns become z-scores, a missing value is average, and each table counts the same. Closeness is the
    cosine, or falls with the Euclidean distance, whichever does better on the training genes.
    """

    takes_sparse = False

    def _learn_measures(self, evidence: Evidence) -> list[str]:
        blocks = _needed(
            evidence, "a table among the features; a sparse matrix is none", "table", "embeddings"
        )
        with np.errstate(invalid="ignore"):  # a column may be empty
            self.scalers_ = {
                name: StandardScaler().fit(block.values[evidence.rows]) for name, block in blocks.items()
            }
        self.tables_ = self._z_scores(evidence)
        return ["cosine", "distance"]

    def _similarities(self, evidence: Evidence, measure: str) -> Similarities:
        if measure == "cosine":
            given, known = (
                np.hstack([*map(_unit_rows, each)]) for each in (self._z_scores(evidence), self.tables_)
            )
            return lambda genes: np.maximum(given[genes] @ known.T, 0)
        given, known = np.hstack(self._z_scores(evidence)), np.hstack(self.tables_)
        return lambda genes: 1 / (squared_distances(given[genes], known) + 0.01)

    def _z_scores(self, evidence: Evidence) -> list[np.ndarray]:
        tables = []
        for name, scaler in self.scalers_.items():
            z_scores = (evidence.blocks[name].values[evidence.rows] - scaler.mean_) / scaler.scale_
            z_scores = np.nan_to_num(z_scores).clip(-MAX_Z_SCORE, MAX_Z_SCORE)
            tables.append((z_scores / z_scores.shape[1] ** 0.5).astype(np.float32))
        return tables


class HomologVote(SimilarGeneVote):
    """A vote of homologs, by the share of sequence words that they have in common with the gene.

    X is an `Evidence` with sequences.
    """

    takes_arrays = takes_sparse = False

    def _learn_measures(self, evidence: Evidence) -> list[str]:
        blocks = _needed(evidence, "sequences among the features", "kmers")
        self.vocabularies_ = {
            name: telling_words(block.values[evidence.rows]) for name, block in blocks.items()
        }
        self.by_word_ = self._words(evidence).T.tocsr()
        return ["shared words"]

    def _similarities(self, evidence: Evidence, measure: str) -> Similarities:
        words = self._words(evidence)
        return lambda genes: words[genes] @ self.by_word_

    def _words(self, evidence: Evidence) -> sparse.csr_array:
        vectors = [
            word_vectors(evidence.blocks[name].values[evidence.rows], vocabulary)
            for name, vocabulary in self.vocabularies_.items()
        ]
        return sparse.hstack(vectors, format="csr")


class DomainVote(SimilarGeneVote):
    """A vote of the genes that share a domain, by the cosine of their sets of domains.

    Rare domains count for more if that does better on the training genes. X is a sparse matrix of genes by
    domains, or an `Evidence` with domains.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.
    families : bool, default=True
        Also count a shared clan, type or word of a domain's name, which Pfam's proteome files give.
    """

    takes_arrays = False

    def __init__(self, hierarchy: Hierarchy | None = None, families: bool = True) -> None:
        self.hierarchy = hierarchy
        self.families = families

    def _learn_measures(self, evidence: Evidence) -> list[str]:
        self.sources_ = list(_needed(evidence, "domains among the features", "domains", "terms"))
        self.sources_ += evidence.of_kind("families") if self.families else ()
        self.domains_ = self._domains(evidence)
        return ["rare domains first", "all domains alike"]

    def _similarities(self, evidence: Evidence, measure: str) -> Similarities:
        genes_with = self.domains_.sum(axis=0)
        weights = np.log1p(self.domains_.shape[0] / (genes_with + 1))
        if measure == "all domains alike":
            weights[:] = 1
        given, known = (
            _unit_rows(sparse.csr_array(each * weights)) for each in (self._domains(evidence), self.domains_)
        )
        by_domain = known.T.tocsr()
        return lambda genes: given[genes] @ by_domain

    def _domains(self, evidence: Evidence) -> sparse.csr_array:
        parts = [evidence.blocks[name].values[evidence.rows] != 0 for name in self.sources_]
        return sparse.hstack(parts, format="csr", dtype=np.float32)


def _needed(evidence: Evidence, in_words: str, *kinds: Kind) -> dict[str, Block]:
    if blocks := evidence.of_kind(*kinds):
        return blocks
    raise InputError(f"this method needs {in_words}")


def _unit_rows(rows: Any) -> Any:
    return normalize(rows) if rows.shape[0] else rows
