"""PUDI's gene vectors (Yang et al. 2012, sections 2.1 and 2.2)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.disease.base import over_all_genes
from genelore.disease.design_matrix import DesignMatrix
from genelore.disease.network import network_of
from genelore.features.evidence import Block, Evidence
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.wang import STEPS, gene_similarity

NETWORK = "network"
Vectors = dict[str, Any]  # a genes-by-features matrix, dense or sparse, for each group of features


def similarity_blocks(evidence: Evidence, hierarchy: Hierarchy) -> dict[str, Block]:
    """For each block of GO terms, every gene's Wang similarity to every term that holds a gene."""
    blocks = {}
    for name, block in evidence.of_kind("terms").items():
        direct = sparse.csr_array(block.values)
        positions = hierarchy.positions(block.columns)[direct.indices]
        shape = (direct.shape[0], len(hierarchy))
        annotations = sparse.csr_array((direct.data, positions, direct.indptr), shape=shape)
        terms = np.unique(hierarchy.ancestors[np.unique(positions)].indices)
        values = gene_similarity(hierarchy.subset(terms), annotations[:, terms], np.arange(len(terms)))
        blocks[name] = Block("similarity", values, hierarchy.terms[terms], block.present)
    return blocks


def discrimination(in_known: np.ndarray, in_unlabeled: np.ndarray, known: int, unlabeled: int) -> np.ndarray:
    """da(f) = (af(f, P) + af(f, U)) log(|P| / af(f, P) + |U| / af(f, U)), eq. 7; af sums f over a set."""
    in_known, in_unlabeled = in_known + 1e-3, in_unlabeled + 1e-3
    return (in_known + in_unlabeled) * np.log(known / in_known + unlabeled / in_unlabeled)


@dataclass
class PudiFeatures:
    """The columns selected from each block, and the network features of all genes, for one training set."""

    columns: dict[str, np.ndarray]
    topology: np.ndarray | None
    tables: dict[str, tuple[np.ndarray, np.ndarray]]

    @classmethod
    def select(cls, evidence: Evidence, known: np.ndarray, per_group: int) -> "PudiFeatures":
        """Tables are no part of the published method: they serve only where there is nothing else."""
        columns = {
            name: _best_columns(block, evidence.rows, known, per_group)
            for name, block in evidence.of_kind("similarity", "terms", "domains").items()
        }
        if evidence.of_kind("network"):
            return cls(columns, network_of(evidence).topology(over_all_genes(evidence, known)), {})
        tables = {} if columns else evidence.of_kind("table", "embeddings")
        return cls(columns, None, {name: _scale(block, evidence.rows) for name, block in tables.items()})

    def vectors(self, evidence: Evidence) -> Vectors:
        vectors = {}
        for name, columns in self.columns.items():
            values = evidence.blocks[name].values[evidence.rows]
            if sparse.issparse(values):
                vectors[name] = values[:, columns].astype(np.float32)
            else:
                vectors[name] = values.take(columns, axis=1) * np.float32(1 / STEPS)
        for name, (mean, spread) in self.tables.items():
            vectors[name] = np.nan_to_num((evidence.blocks[name].values[evidence.rows] - mean) / spread)
        if self.topology is not None:
            vectors[NETWORK] = self.topology[evidence.rows]
        return vectors


def distances_between(first: Vectors, second: Vectors | None = None) -> np.ndarray:
    """Squared Euclidean distances over all groups; without `second`, among the genes of `first`."""
    own = joined(first)
    return squared_distances(own, own if second is None else joined(second))


def joined(vectors: Vectors) -> DesignMatrix:
    genes = next(iter(vectors.values())).shape[0]
    sparse_groups = [sparse.csr_array((genes, 0)), *filter(sparse.issparse, vectors.values())]
    dense_groups = [np.empty((genes, 0)), *(each for each in vectors.values() if not sparse.issparse(each))]
    return DesignMatrix(
        sparse.hstack(sparse_groups, "csr", np.float32), np.hstack(dense_groups, dtype=np.float32)
    )


def squared_distances(first: DesignMatrix, second: DesignMatrix) -> np.ndarray:
    distances = first.dense @ second.dense.T
    distances += first.sparse @ second.sparse.T.toarray(order="C")
    distances *= -2
    distances += first.squared_lengths()[:, None]
    distances += second.squared_lengths()
    return distances.clip(0, np.inf, out=distances)


def _best_columns(block: Block, rows: np.ndarray, known: np.ndarray, number: int) -> np.ndarray:
    unit, dtype = (STEPS, np.uint32) if block.kind == "similarity" else (1, np.float64)
    in_known = block.values[rows[known]].sum(axis=0, dtype=dtype) / unit
    in_unlabeled = block.values[rows[~known]].sum(axis=0, dtype=dtype) / unit
    scores = discrimination(in_known, in_unlabeled, known.sum(), (~known).sum())
    return np.sort(np.argsort(-scores, kind="stable")[:number])


def _scale(block: Block, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    table = pd.DataFrame(block.values[rows])
    return table.mean().to_numpy(np.float32), table.std().replace(0, 1).to_numpy(np.float32)
