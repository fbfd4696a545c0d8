"""Each block of evidence in the forms that the members read. Nothing here sees a label."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtri
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from genelore.features.alignment import column_mover, positions
from genelore.features.evidence import Block, Evidence
from genelore.features.words import telling_words, word_vectors

QUANTILES = (np.arange(128) + 0.5) / 128
MAX_Z_SCORE = 5
MAX_RANKED_COLUMNS = 1000
NETWORK_COMPONENTS, REFERENCE_COMPONENTS = 128, 96


@dataclass
class View:
    """Some genes as one source sees them. A gene that it lacks has zeros everywhere.

    Dense `points` are compared by distance, and sparse `profiles` by their product. `inputs` feed the neural
    networks. A gene's profile times another's row of `voters` is the strength of the link between them.
    """

    present: np.ndarray
    points: Any = None
    inputs: Any = None
    profiles: Any = None
    voters: Any = None
    finds_homologs: bool = False
    term_scores: Any = None
    """Sparse genes by `terms`, from a source that scores terms itself."""
    terms: Any = None

    def __getitem__(self, rows: np.ndarray | slice) -> "View":
        def selected(part: Any) -> Any:
            return None if part is None else part[rows]

        profiles = selected(self.profiles)
        voters = profiles if self.voters is self.profiles else selected(self.voters)
        points, inputs = selected(self.points), selected(self.inputs)
        scores = selected(self.term_scores)
        return View(
            self.present[rows], points, inputs, profiles, voters, self.finds_homologs, scores, self.terms
        )

    @cached_property
    def profiles_by_feature(self) -> sparse.csr_array:
        """A product with this visits only the genes that share a feature, not all genes."""
        return self.profiles.T.tocsr()

    @cached_property
    def voters_by_feature(self) -> sparse.csr_array:
        return self.profiles_by_feature if self.voters is self.profiles else self.voters.T.tocsr()


Views = dict[str, View]


def select(views: Views, rows: np.ndarray | slice) -> Views:
    return {name: view[rows] for name, view in views.items()}


@dataclass
class TableEncoder:
    """Measurements, as z-scores and as normal scores of their ranks. A missing cell is average."""

    columns: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    quantiles: np.ndarray
    z_scores_only: bool

    @classmethod
    def fit(cls, block: Block, evidence: Evidence) -> Self:
        table = pd.DataFrame(block.values[evidence.rows], dtype=float)
        deviations = table.std().where(table.max() > table.min())
        means, quantiles = table.mean().to_numpy(), table.quantile(QUANTILES).to_numpy().T
        z_scores_only = block.kind == "embeddings" or table.shape[1] > MAX_RANKED_COLUMNS
        return cls(block.columns, means, deviations.to_numpy(), quantiles, z_scores_only)

    def view(self, block: Block, evidence: Evidence) -> View:
        values = block.values[evidence.rows][:, positions(self.columns, block.columns)]
        values = np.where(self.deviations > 0, values, np.nan)
        z_scores = _filled((values - self.means) / self.deviations)
        present = np.isfinite(values).sum(axis=1) > 0
        if self.z_scores_only:
            return View(present, z_scores, z_scores)
        ranks = np.column_stack([_ranks(*column) for column in zip(values.T, self.quantiles, strict=True)])
        normal = _filled(np.where(np.isnan(values), np.nan, ndtri(ranks)))
        # Soft steps let a network treat low, middling and high values of a column differently.
        steps = [np.tanh(2 * (normal - middle)) + np.float32(np.tanh(2 * middle)) for middle in (-1, 0, 1)]
        return View(present, (normal + z_scores) / 2, np.hstack([z_scores, *steps]))


def _ranks(values: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    """From 0 to 1; tied values take the middle of their range."""
    below, up_to = np.searchsorted(quantiles, values), np.searchsorted(quantiles, values, side="right")
    return (below + up_to + 1) / (2 * len(quantiles) + 2)


def _filled(scores: np.ndarray) -> np.ndarray:
    return np.nan_to_num(scores.clip(-MAX_Z_SCORE, MAX_Z_SCORE)).astype(np.float32)


@dataclass
class DomainEncoder:
    """Sets, such as Pfam families, in which a rare member counts for more."""

    columns: np.ndarray
    weights: np.ndarray

    @classmethod
    def fit(cls, block: Block, evidence: Evidence) -> Self:
        genes = (block.values[evidence.rows] != 0).sum(axis=0)
        return cls(block.columns, np.log1p(len(evidence) / (genes + 1)).astype(np.float32))

    def view(self, block: Block, evidence: Evidence) -> View:
        profiles = _unit_rows(
            block.values[evidence.rows] @ column_mover(block.columns, self.columns, self.weights)
        )
        return View(np.diff(profiles.indptr) > 0, profiles=profiles, voters=profiles)


@dataclass
class WordEncoder:
    """Sequence words, which homologs share."""

    vocabulary: np.ndarray

    @classmethod
    def fit(cls, block: Block, evidence: Evidence) -> Self:
        return cls(telling_words(block.values[evidence.rows]))

    def view(self, block: Block, evidence: Evidence) -> View:
        profiles = word_vectors(block.values[evidence.rows], self.vocabulary)
        return View(block.present[evidence.rows], profiles=profiles, voters=profiles, finds_homologs=True)


@dataclass
class NetworkEncoder:
    """A gene's neighbours, hubs counting for less, and its place among the network's leading components."""

    genes: np.ndarray
    weights: np.ndarray
    components: np.ndarray

    @classmethod
    def fit(cls, block: Block, evidence: Evidence) -> Self:
        edges = _strong_edges(block.values)
        degrees = edges.sum(axis=1)
        weights = np.where(degrees > 0, degrees, np.inf).astype(np.float32) ** -0.25
        profiles = _unit_rows(edges @ sparse.diags_array(weights))
        _, _, components = randomized_svd(profiles, NETWORK_COMPONENTS, n_iter=3, random_state=0)
        return cls(evidence.genes, weights, np.ascontiguousarray(components.T))

    def view(self, block: Block, evidence: Evidence) -> View:
        edges = _strong_edges(block.values)[evidence.rows]
        profiles = _unit_rows(edges @ column_mover(evidence.genes, self.genes, self.weights))
        points = _projected(profiles, self.components)
        voters = column_mover(evidence.genes, self.genes)
        return View(np.diff(profiles.indptr) > 0, points, points, profiles, voters[evidence.rows])


@dataclass
class ReferenceEncoder:
    """A reference's scores as they are, and their leading components."""

    terms: np.ndarray
    components: np.ndarray

    @classmethod
    def fit(cls, block: Block, evidence: Evidence) -> Self:
        scores = block.values[evidence.rows]
        used = np.union1d(scores.indices, [0])
        _, _, components = randomized_svd(scores[:, used], REFERENCE_COMPONENTS, n_iter=3, random_state=0)
        return cls(block.columns[used], np.ascontiguousarray(components.T))

    def view(self, block: Block, evidence: Evidence) -> View:
        scores = block.values[evidence.rows]
        moved = scores @ column_mover(block.columns, self.terms)
        points = _projected(moved, self.components)
        return View(block.present[evidence.rows], points, points, term_scores=scores, terms=block.columns)


def _projected(rows: sparse.csr_array, components: np.ndarray) -> np.ndarray:
    """Scaled to a mean square of 1, as z-scores are."""
    return normalize(rows @ components) * np.float32(components.shape[1] ** 0.5)


def _strong_edges(edges: sparse.csr_array) -> sparse.csr_array:
    """Squared weights, which favour confident edges, and a loop as strong as each gene's best edge."""
    squared = edges.astype(float).power(2)
    return squared + sparse.diags_array(squared.max(axis=1).toarray())


def _unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(normalize(rows), dtype=np.float32)


Encoder = TableEncoder | DomainEncoder | WordEncoder | NetworkEncoder | ReferenceEncoder
ENCODERS: dict[str, type[Encoder]] = {
    "table": TableEncoder,
    "embeddings": TableEncoder,
    "domains": DomainEncoder,
    "families": DomainEncoder,
    "terms": DomainEncoder,
    "kmers": WordEncoder,
    "network": NetworkEncoder,
    "reference": ReferenceEncoder,
}
