"""Each gene's closest training genes, in every way that the evidence links genes. Nothing here sees a label."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.features.evidence import Block, Evidence
from genelore.features.paralogs import close_pairs

NEIGHBOURS = 32
GENES_AT_ONCE = 250
MAX_Z_SCORE = 5
LEAST_SHARED_WORDS = 0.015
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


@dataclass(frozen=True)
class Neighbours:
    """Both arrays are genes by neighbours. A place without a neighbour has no closeness."""

    kind: LinkKind
    linked: np.ndarray
    closeness: np.ndarray


def find_neighbours(evidence: Evidence, feature_kinds: Mapping[str, str], folds: Folds) -> list[Neighbours]:
    """`feature_kinds` says what each source is in the config, such as `hits`, which its blocks do not tell."""
    # Homology says more than composition, so it comes first.
    blocks = sorted(evidence.blocks.items(), key=lambda named: named[1].kind != "kmers")
    return [
        _closest(kind, vectors, others, folds)
        for name, block in blocks
        for kind, vectors, others in _comparisons(source_of(name, block), block, feature_kinds)
    ]


def source_of(name: str, block: Block) -> str:
    """The feature of the config that a block came from."""
    return name.removesuffix(f".{block.kind}") if block.kind in ("kmers", "families") else name


def lacking_sources(evidence: Evidence) -> pd.DataFrame:
    """Genes by sources: whether the source has nothing on the gene."""
    lacks = {}
    for name, block in evidence.blocks.items():
        if block.kind not in ("kmers", "families", "reference"):
            lacks[name] = np.diff(block.values.indptr) == 0 if block.kind == "domains" else ~block.present
    return pd.DataFrame(lacks)


def _comparisons(
    source: str, block: Block, feature_kinds: Mapping[str, str]
) -> Iterator[tuple[LinkKind, Any, Any]]:
    """Two genes' closeness is the product of a row of each matrix. Without a second, the first holds it."""
    feature = feature_kinds.get(source, block.kind)
    if block.kind in ("table", "embeddings"):
        directions = _directions(block)
        yield LinkKind(source, HOW_BY_FEATURE[feature]), directions, directions
    elif block.kind in ("domains", "families"):
        profiles = _unit_rows(block.values * rarity(block))
        how = "related domain" if block.kind == "families" else HOW_BY_FEATURE[feature]
        yield LinkKind(source, how, sets=block if block.kind == "domains" else None), profiles, profiles
    elif block.kind == "kmers":
        yield LinkKind(source, "homolog", "shared words"), close_pairs(block.values, LEAST_SHARED_WORDS), None
    elif block.kind == "network":
        direct, indirect = (
            ("homolog", "shared homologs") if feature == "hits" else ("partner", "shared partners")
        )
        partners = _partner_profiles(block.values)
        yield LinkKind(source, direct, "weight", strengths=block.values), partners, None
        strongest = _unit_rows(_strongest_cells(partners, PARTNERS_COMPARED))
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


def _strongest_cells(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The largest of each row, which keeps products of a dense network cheap."""
    cells = matrix.tocoo()
    order = np.lexsort((-cells.data, cells.row))
    kept = order[np.arange(cells.nnz) - matrix.indptr[cells.row] < count]
    return sparse.csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), matrix.shape)


def _unit_rows(rows: Any) -> sparse.csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return sparse.csr_array(rows / np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)


def _closest(kind: LinkKind, vectors: Any, others: Any, folds: Folds) -> Neighbours:
    linked = np.zeros((vectors.shape[0], NEIGHBOURS), dtype=np.int32)
    closeness = np.zeros(linked.shape, dtype=np.float32)
    for scored, training in folds:
        count = min(NEIGHBOURS, len(training))
        if others is not None:
            by_feature = others[training].T.tocsr() if sparse.issparse(others) else others[training].T
        for part in chunks(len(scored), GENES_AT_ONCE):
            genes = scored[part]
            to_all = vectors[genes][:, training] if others is None else vectors[genes] @ by_feature
            to_all = to_all.toarray() if sparse.issparse(to_all) else to_all
            best = np.argpartition(-to_all, count - 1, axis=1)[:, :count]
            linked[genes, :count] = training[best]
            closeness[genes, :count] = np.take_along_axis(to_all, best, axis=1).clip(min=0)
    return Neighbours(kind, linked, closeness)
