"""How each kind of evidence becomes columns of the design."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.kernel_approximation import Nystroem
from sklearn.preprocessing import QuantileTransformer, normalize

from genelore.disease.design_matrix import scaled, squared_lengths
from genelore.features.evidence import Block
from genelore.features.kernels import rbf_kernel, squared_distances
from genelore.ontology.hierarchy import Hierarchy

# The length of a typical gene's row, by source. Under one penalty, a longer row has more say.
ROW_LENGTH = {
    "process": 1.8,
    "sparse": 0.75,
    "table": 0.75,
    "embeddings": 1.0,
    "profile": 1.1,
    "combined": 1.5,
}
DIRECT_TERM_BONUS = 0.5
LANDMARKS = 300


class MembershipColumns:
    """Terms (with their ancestors), domains or partners, the rare ones weighted up as in TF-IDF."""

    def __init__(self, block: Block, genes: np.ndarray, hierarchy: Hierarchy | None) -> None:
        self.closure = None
        length = ROW_LENGTH["sparse"]
        names = genes if block.kind == "network" else block.column_labels
        if block.kind == "terms" and hierarchy is not None:
            own = hierarchy.positions(block.columns)
            self.closure = hierarchy.ancestors[own]
            self.direct = sparse.eye_array(len(hierarchy), dtype=np.float32, format="csr")[own]
            names = hierarchy.names + " (" + hierarchy.terms + ")"
            if "process" in hierarchy.aspects[own]:
                length = ROW_LENGTH["process"]
        values = self._values(block)
        holders = np.bincount(values.indices[values.data != 0], minlength=values.shape[1])
        kept = np.flatnonzero(holders >= 2)
        self.columns = pd.DataFrame({"name": names[kept], "place": kept})
        self.rarity = (np.log(len(genes) / holders[kept]) ** 1.5).astype(np.float32)
        lengths = np.sqrt(squared_lengths(scaled(values[:, kept], self.rarity)))
        self.scale = length / np.sqrt(np.median(lengths[lengths > 0])) if lengths.any() else 0

    def __call__(self, block: Block) -> sparse.csr_array:
        values = scaled(self._values(block)[:, self.columns["place"].to_numpy()], self.rarity)
        # Half way to unit length: a gene with much evidence counts for more, but not in proportion.
        by_gene = self.scale / np.maximum(squared_lengths(values), 1e-18) ** 0.25
        values.data *= by_gene.repeat(np.diff(values.indptr))
        return values

    def _values(self, block: Block) -> sparse.csr_array:
        values = sparse.csr_array(block.values, dtype=np.float32)
        if self.closure is None:
            return values
        return values.astype(bool) @ self.closure + DIRECT_TERM_BONUS * (values @ self.direct)


class NumberColumns:
    """A table's columns as normal quantiles. Columns on one scale, such as tissues, also give a profile."""

    def __init__(self, block: Block) -> None:
        spread = pd.DataFrame(block.values).std().to_numpy()
        self.kept = np.flatnonzero(spread > 0)
        spread = spread[self.kept]
        share_a_scale = len(spread) >= 4 and spread.max() < 3 * spread.min()
        self.has_profile = block.kind == "table" and share_a_scale
        self.columns = pd.DataFrame({"name": block.columns[self.kept], "place": self.kept})
        if self.has_profile:
            names = [f"{name}, against the gene's mean" for name in self.columns["name"]]
            self.columns = pd.concat([self.columns, self.columns.assign(name=names)])
        self.quantiles = QuantileTransformer(
            n_quantiles=min(len(block.values), 200), output_distribution="normal", subsample=None
        ).fit(block.values)

    def __call__(self, block: Block) -> np.ndarray:
        ranks = np.nan_to_num(self.quantiles.transform(block.values)[:, self.kept]).clip(-3, 3)
        ranks *= ROW_LENGTH[block.kind] / np.sqrt(max(len(self.kept), 1))
        if not self.has_profile:
            return ranks
        table = pd.DataFrame(block.values[:, self.kept])
        profile = normalize(table.sub(table.mean(axis=1), axis=0).fillna(0))
        return np.hstack([ranks, ROW_LENGTH["profile"] * profile])


@dataclass(frozen=True)
class Combiner:
    """RBF features, through which numbers can act together: constrained and also expressed in the brain."""

    landmarks: np.ndarray
    gamma: float
    projection: np.ndarray

    @classmethod
    def of(cls, numbers: np.ndarray) -> Self:
        some_genes = numbers[:: max(len(numbers) // 500, 1)]
        gamma = 1.5 / max(float(np.median(squared_distances(some_genes))), 1e-3)
        fitted = Nystroem(gamma=gamma, n_components=min(LANDMARKS, len(numbers)), random_state=0).fit(numbers)
        return cls(fitted.components_, gamma, fitted.normalization_.T * ROW_LENGTH["combined"])

    def __call__(self, numbers: np.ndarray) -> np.ndarray:
        return rbf_kernel(numbers, self.landmarks, self.gamma) @ self.projection

    def slopes(self, numbers: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Genes by numbers: how fast the weighted sum of the features rises with each number."""
        pulls = rbf_kernel(numbers, self.landmarks, self.gamma) * (self.projection @ weights)
        return 2 * self.gamma * (pulls @ self.landmarks - numbers * pulls.sum(axis=1, keepdims=True))
