"""How much each gene resembles a weighted set of genes, without a look at its own weight.

It is a ridge regression of the weights on the ensemble's columns. Its matrix does not depend on the weights, so
one decomposition serves every set, and a gene's own weight can be taken out of its score exactly.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import qr

from genelore.disease.design import Design, DesignMatrix

# Genes still to be found have few GO terms, so the evidence that does not depend on study gets more say.
KIND_SCALE = {"terms": 0.6, "domains": 2.0, "network": 2.0, "table": 1.7, "embeddings": 1.7, "count": 4.0}
PENALTY = 200.0
COMPONENTS = 300
FIT_POWER = 2.5


@dataclass(frozen=True)
class Resemblance:
    matrix: DesignMatrix
    columns: pd.DataFrame
    components: np.ndarray
    """Columns by the main directions in which genes differ, each scaled by how much the regression damps it."""
    projections: np.ndarray
    """Genes by those directions."""

    @classmethod
    def of(cls, design: Design) -> Self:
        scale, genes = column_scale(design.columns), design.all_genes
        width = genes.sparse.shape[1]
        matrix = DesignMatrix(sparse.csr_array(genes.sparse * scale[:width]), genes.dense * scale[width:])
        directions, variance = _principal_components(matrix)
        damping = variance / (variance + PENALTY)
        components = directions * np.sqrt(damping)
        return cls(matrix, design.columns, components, _centred(matrix @ components))

    def column_weights(self, gene_weights: np.ndarray) -> np.ndarray:
        """From genes by sets to columns by sets."""
        sums = self.matrix.weighted_sums(_centred(gene_weights))
        return sums - self.components @ (self.components.T @ sums)

    def scores(self, gene_weights: np.ndarray) -> np.ndarray:
        """Genes by sets: the sum of the other genes' weights times their `between`, in standard deviations."""
        scores = _centred(self.matrix @ self.column_weights(gene_weights))
        scores -= self._with_itself[:, None] * gene_weights
        return _centred(scores) / np.maximum(scores.std(axis=0), 1e-12)

    def between(self, genes: np.ndarray, others: np.ndarray) -> np.ndarray:
        """`genes` by `others`: what a weight of 1 on the other adds to the gene's score."""
        rows, columns = self.matrix[genes], self.matrix[others]
        products = (rows.sparse @ columns.sparse.T).toarray() + rows.dense @ columns.dense.T
        products -= self._offsets[genes, None] + self._offsets[others]
        return products - self.projections[genes] @ self.projections[others].T

    def as_arrays(self) -> dict[str, Any]:
        return vars(self.matrix) | {
            "columns": self.columns.to_dict("list"),
            "components": self.components,
            "projections": self.projections,
        }

    @classmethod
    def from_arrays(cls, saved: dict[str, Any]) -> Self:
        matrix = DesignMatrix(saved["sparse"], saved["dense"])
        return cls(matrix, pd.DataFrame(saved["columns"]), saved["components"], saved["projections"])

    @cached_property
    def _offsets(self) -> np.ndarray:
        """Taking two genes' offsets from the product of their rows centres the columns, which stay sparse."""
        genes = len(self.matrix.dense)
        with_average = self.matrix @ self.matrix.weighted_sums(np.full((genes, 1), 1 / genes, np.float32))
        return with_average[:, 0] - with_average.mean() / 2

    @cached_property
    def _with_itself(self) -> np.ndarray:
        squares = self.matrix.sparse.power(2).sum(axis=1) + np.square(self.matrix.dense).sum(axis=1)
        return squares - 2 * self._offsets - np.square(self.projections).sum(axis=1)


resemblance_of = lru_cache(maxsize=1)(Resemblance.of)


def example_weights(fit: np.ndarray) -> np.ndarray:
    """From the z-scores of how well genes' diseases fit, to weights that rise steeply above the average."""
    return np.maximum(fit, 0) ** FIT_POWER


def column_scale(columns: pd.DataFrame) -> np.ndarray:
    """What the design's columns are multiplied by."""
    return columns["kind"].map(KIND_SCALE).to_numpy(np.float32)


def _principal_components(matrix: DesignMatrix) -> tuple[np.ndarray, np.ndarray]:
    """Directions as columns, and the sum of squares along each, by subspace iteration (Halko et al. 2011)."""
    genes = len(matrix.dense)
    basis = np.random.default_rng(0).standard_normal((genes, min(COMPONENTS, genes)), dtype=np.float32)
    for _ in range(2):
        basis = qr(matrix @ matrix.weighted_sums(_centred(basis)), mode="economic")[0]
    directions = qr(matrix.weighted_sums(_centred(basis)), mode="economic")[0]
    projections = _centred(matrix @ directions)
    variance, rotation = np.linalg.eigh(projections.T @ projections)
    return directions @ rotation, np.maximum(variance, 0)


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=0, dtype=np.float64).astype(np.float32)
