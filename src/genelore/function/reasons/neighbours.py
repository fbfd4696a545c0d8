"""Each gene's closest training genes, in every way that the evidence links genes. Nothing here sees a label."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks, even_sample
from genelore.features.evidence import Block, Evidence
from genelore.function.reference.homologs import SURE_SHARED_WORDS
from genelore.matrices import at_least, largest_cells, rows_of_cells

NEIGHBOURS, SEARCHED = 16, 48  # Not all that are found are annotated in each aspect.
MOST_COMPARED = 20_000  # training genes of a table, which keeps a large genome near-linear
GENES_AT_ONCE = 250
MAX_Z_SCORE = 5
PARTNERS_COMPARED = 50
HOW_BY_FEATURE = {
    "table": "similar measurements",
    "embeddings": "similar embedding",
    "sequences": "similar composition",
    "domains": "shared domain",
    "knockouts": "shared phenotype",
}

Folds = Sequence[tuple[np.ndarray, np.ndarray]]
"""The rows that each model scored, and those that it learnt from."""


@dataclass(frozen=True)
class LinkKind:
    """One way in which a source links genes, and the name of the number that says how strongly."""

    source: str
    how: str
    measure: str = "similarity"
    strengths: sparse.csr_array | None = None
    """Genes by linked genes: the number that users are shown, where that is not the closeness."""
    sets: Block | None = None
    """The domains or the like that linked genes have in common."""


Comparison = tuple[LinkKind, Any, Any]
"""Two genes' closeness is the product of a row of each matrix. Without a second matrix, the first holds it."""


@dataclass(frozen=True)
class Neighbours:
    """Both arrays are genes by neighbours. A place without a neighbour has no closeness."""

    kind: LinkKind
    linked: np.ndarray
    closeness: np.ndarray

    def among(self, allowed: np.ndarray) -> "Neighbours":
        """The closest of those that a mask over the linked genes allows."""
        places, closeness = largest_cells(self.closeness * allowed[self.linked], NEIGHBOURS)
        return Neighbours(self.kind, np.take_along_axis(self.linked, places, axis=1), closeness)


def find_neighbours(
    evidence: Evidence,
    shared_words: Mapping[str, sparse.csr_array],
    feature_kinds: Mapping[str, str],
    folds: Folds,
) -> list[Neighbours]:
    """Within a source, the more telling kinds come first.

    `feature_kinds` says what each source is in the config, such as `hits`, which its blocks do not tell.
    """
    comparisons: list[Comparison] = []
    for name, block in evidence.of_kind("kmers").items():
        comparisons += _by_words(source_of(name, block), shared_words[name])
    for name, block in evidence.blocks.items():
        source = source_of(name, block)
        comparisons += _by_block(source, block, feature_kinds.get(source, block.kind))
    return [_closest(*comparison, folds) for comparison in comparisons]


def source_of(name: str, block: Block) -> str:
    """The feature of the config that a block came from."""
    return name.removesuffix(f".{block.kind}") if block.kind in ("kmers", "families") else name


def lacking_sources(evidence: Evidence) -> pd.DataFrame:
    """Genes by sources: whether the source has nothing on the gene."""
    lacks = {}
    for name, block in evidence.blocks.items():
        if block.kind in ("domains", "families"):
            lacks[source_of(name, block)] = np.diff(block.values.indptr) == 0
        elif block.kind != "reference":
            lacks[source_of(name, block)] = ~block.present
    return pd.DataFrame(lacks, index=range(len(evidence.genes)))


def _by_words(source: str, shared: sparse.csr_array) -> Iterator[Comparison]:
    sure = at_least(shared, SURE_SHARED_WORDS)
    yield LinkKind(source, "homolog", "shared words"), sure, None
    yield LinkKind(source, "faint sequence similarity", "shared words"), shared - sure, None


def _by_block(source: str, block: Block, feature: str) -> Iterator[Comparison]:
    if block.kind in ("table", "embeddings"):
        directions = _directions(block)
        yield LinkKind(source, HOW_BY_FEATURE[feature]), directions, directions
    elif block.kind in ("domains", "families"):
        profiles = _unit_rows(block.values * rarity(block))
        how = "related domain" if block.kind == "families" else HOW_BY_FEATURE[feature]
        yield LinkKind(source, how, sets=block if block.kind == "domains" else None), profiles, profiles
    elif block.kind == "network":
        direct, indirect = (
            ("homolog", "shared homologs") if feature == "hits" else ("partner", "shared partners")
        )
        partners = _partner_profiles(block.values)
        yield LinkKind(source, direct, "weight", strengths=block.values), partners, None
        strongest = _unit_rows(rows_of_cells(*largest_cells(partners, PARTNERS_COMPARED), len(block.present)))
        yield LinkKind(source, indirect), strongest, strongest


def rarity(sets: Block) -> np.ndarray:
    """A weight for each domain: the fewer genes have it, the more it says."""
    return np.log1p(sets.values.shape[0] / (sets.values.sum(axis=0) + 1)).astype(np.float32)


def _directions(block: Block) -> np.ndarray:
    """Rows whose product is about the correlation of two genes' z-scores. A missing cell is average."""
    table = pd.DataFrame(block.values)
    z_scores = ((table - table.mean()) / table.std()).clip(-MAX_Z_SCORE, MAX_Z_SCORE).fillna(0)
    # Without this column, a table of one or two would make all genes on one side of the mean alike.
    rows = np.column_stack([z_scores, block.present]).astype(np.float32)
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)


def _partner_profiles(edges: sparse.csr_array) -> sparse.csr_array:
    """Confident edges count for more, and hubs for less."""
    squared = edges.astype(float).power(2)
    degrees = squared.sum(axis=1)
    return _unit_rows(squared * np.where(degrees > 0, degrees, 1) ** -0.25)


def _unit_rows(rows: Any) -> sparse.csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return sparse.csr_array(rows / np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)


def _closest(kind: LinkKind, vectors: Any, others: Any, folds: Folds) -> Neighbours:
    linked = np.zeros((vectors.shape[0], SEARCHED), dtype=np.int32)
    closeness = np.zeros(linked.shape, dtype=np.float32)
    for scored, training in folds:
        if isinstance(others, np.ndarray):
            training = even_sample(training, MOST_COMPARED)
            by_feature = others[training].T
        elif others is not None:
            by_feature = others[training].T.tocsr()
        for part in chunks(len(scored), GENES_AT_ONCE):
            genes = scored[part]
            to_all = vectors[genes][:, training] if others is None else vectors[genes] @ by_feature
            best, closeness[genes] = largest_cells(to_all, SEARCHED)
            linked[genes] = training[best]
    return Neighbours(kind, linked, closeness)
