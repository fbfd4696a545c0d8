"""How much each gene resembles a weighted set of genes, without a look at its own weight.

It is a ridge regression of the weights on the ensemble's columns. Its matrix does not depend on the weights, so
one decomposition serves every set, and a gene's own weight can be taken out of its score exactly.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
import pandas as pd

from genelore.disease.design import Design
from genelore.disease.design_matrix import DesignMatrix, centred, principal_components, scaled

# Genes still to be found have few GO terms, so the evidence that does not depend on study gets more say.
KIND_SCALE = {"terms": 0.6, "domains": 2.0, "network": 2.0, "table": 1.7, "embeddings": 1.7, "count": 4.0}
PENALTY = 200.0
COMPONENTS = 300
FIT_POWER = 2.5


@dataclass(frozen=True)
class Resemblance:
    design: Design
    components: np.ndarray
    """Columns by the main directions in which genes differ, each scaled by how much the regression damps it."""
    projections: np.ndarray
    """Genes by those directions."""

    @classmethod
    def of(cls, design: Design) -> Self:
        matrix = _scaled_matrix(design)
        directions, variance = principal_components(matrix, COMPONENTS)
        damping = variance / (variance + PENALTY)
        components = directions * np.sqrt(damping)
        return cls(design, components, centred(matrix @ components))

    @cached_property
    def matrix(self) -> DesignMatrix:
        return _scaled_matrix(self.design)

    def column_weights(self, gene_weights: np.ndarray) -> np.ndarray:
        """From genes by sets to columns by sets."""
        sums = self.matrix.weighted_sums(centred(gene_weights))
        return sums - self.components @ (self.components.T @ sums)

    def scores(self, gene_weights: np.ndarray) -> np.ndarray:
        """Genes by sets: the sum of the other genes' weights times their `between`, in standard deviations."""
        scores = centred(self.matrix @ self.column_weights(gene_weights))
        scores -= self._with_itself[:, None] * gene_weights
        return centred(scores) / np.maximum(scores.std(axis=0), 1e-12)

    def between(self, genes: np.ndarray, others: np.ndarray) -> np.ndarray:
        """`genes` by `others`: what a weight of 1 on the other adds to the gene's score."""
        products = self.matrix[genes].products(self.matrix[others])
        products -= self._offsets[genes, None] + self._offsets[others]
        return products - self.projections[genes] @ self.projections[others].T

    @cached_property
    def _offsets(self) -> np.ndarray:
        """Taking two genes' offsets from the product of their rows centres the columns, which stay sparse."""
        with_average = self.matrix @ self.matrix.mean()
        return with_average - with_average.mean() / 2

    @cached_property
    def _with_itself(self) -> np.ndarray:
        return self.matrix.squared_lengths() - 2 * self._offsets - np.square(self.projections).sum(axis=1)


resemblance_of = lru_cache(maxsize=1)(Resemblance.of)


def example_weights(fit: np.ndarray) -> np.ndarray:
    """From the z-scores of how well genes' diseases fit, to weights that rise steeply above the average."""
    return np.maximum(fit, 0) ** FIT_POWER


def column_scale(columns: pd.DataFrame) -> np.ndarray:
    """What the design's columns are multiplied by."""
    return columns["kind"].map(KIND_SCALE).to_numpy(np.float32)


def _scaled_matrix(design: Design) -> DesignMatrix:
    genes = design.all_genes
    of_sparse, of_dense = np.split(column_scale(design.columns), [genes.sparse.shape[1]])
    return DesignMatrix(scaled(genes.sparse, of_sparse), genes.dense * of_dense)
