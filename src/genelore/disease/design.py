"""All the evidence as the columns of one linear model. Nothing here reads a label."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.kernel_approximation import Nystroem
from sklearn.preprocessing import QuantileTransformer, normalize

from genelore.features.evidence import Block, Evidence
from genelore.features.kernels import squared_distances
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
COUNT_SCALE = 0.25
DIRECT_TERM_BONUS = 0.5
LANDMARKS = 300
AMOUNT_OF_EVIDENCE, TABLES_COMBINED = "amount of evidence", "tables combined"


@dataclass(frozen=True)
class DesignMatrix:
    """Genes by columns, the sparse columns first."""

    sparse: sparse.csr_array
    dense: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "DesignMatrix":
        return DesignMatrix(self.sparse[rows], self.dense[rows])

    def __matmul__(self, weights: np.ndarray) -> np.ndarray:
        width = self.sparse.shape[1]
        return self.sparse @ weights[:width] + self.dense @ weights[width:]

    def weighted_sums(self, by_gene: np.ndarray) -> np.ndarray:
        """Each column summed over genes, for each column of weights: the transpose times `by_gene`."""
        return np.vstack([self.sparse.T @ by_gene, self.dense.T @ by_gene])


class MembershipColumns:
    """Terms (with their ancestors), domains or partners, the rare ones weighted up as in TF-IDF."""

    def __init__(self, block: Block, genes: np.ndarray, hierarchy: Hierarchy | None) -> None:
        self.closure = None
        length = ROW_LENGTH["sparse"]
        names = genes if block.kind == "network" else block.columns
        if block.kind == "terms" and hierarchy is not None:
            own = hierarchy.positions(block.columns)
            self.closure = hierarchy.ancestors[own].astype(np.float32)
            self.direct = sparse.eye_array(len(hierarchy), dtype=np.float32, format="csr")[own]
            names = hierarchy.names + " (" + hierarchy.terms + ")"
            if "process" in hierarchy.aspects[own]:
                length = ROW_LENGTH["process"]
        values = self._values(block)
        holders = values.sign().sum(axis=0)
        self.kept = np.flatnonzero(holders >= 2)
        self.names = names[self.kept]
        self.rarity = np.log(len(genes) / holders[self.kept]) ** 1.5
        lengths = _lengths(values[:, self.kept] * self.rarity)
        self.scale = length / np.sqrt(np.median(lengths[lengths > 0])) if lengths.any() else 0

    def __call__(self, block: Block) -> sparse.csr_array:
        values = self._values(block)[:, self.kept] * self.rarity
        # Half way to unit length: a gene with much evidence counts for more, but not in proportion.
        return values * (self.scale / np.sqrt(np.maximum(_lengths(values), 1e-9)))[:, None]

    def _values(self, block: Block) -> sparse.csr_array:
        values = sparse.csr_array(block.values, dtype=np.float32)
        if self.closure is None:
            return values
        return (values @ self.closure).sign() + DIRECT_TERM_BONUS * (values @ self.direct)


class NumberColumns:
    """A table's columns as normal quantiles. Columns on one scale, such as tissues, also give a profile."""

    def __init__(self, block: Block) -> None:
        table = pd.DataFrame(block.values)
        self.kept = np.flatnonzero(table.std() > 0)
        spread = table.std().to_numpy()[self.kept]
        share_a_scale = len(spread) >= 4 and spread.max() < 3 * spread.min()
        self.has_profile = block.kind == "table" and share_a_scale
        self.names = list(block.columns[self.kept])
        if self.has_profile:
            self.names += [f"{name}, against the gene's mean" for name in self.names]
        self.quantiles = QuantileTransformer(
            n_quantiles=min(len(table), 200), output_distribution="normal", subsample=None
        ).fit(block.values)

    def __call__(self, block: Block) -> np.ndarray:
        ranks = np.nan_to_num(self.quantiles.transform(block.values)[:, self.kept]).clip(-3, 3)
        ranks *= ROW_LENGTH[block.kind] / np.sqrt(max(len(self.kept), 1))
        if not self.has_profile:
            return ranks
        table = pd.DataFrame(block.values[:, self.kept])
        profile = normalize(table.sub(table.mean(axis=1), axis=0).fillna(0))
        return np.hstack([ranks, ROW_LENGTH["profile"] * profile])


class Design:
    """Scales learnt from all genes of `evidence`. `columns` gives each column's `kind source name`."""

    def __init__(self, evidence: Evidence, hierarchy: Hierarchy | None) -> None:
        self.memberships = {
            name: MembershipColumns(block, evidence.genes, hierarchy)
            for name, block in evidence.of_kind("terms", "domains", "network").items()
        }
        self.numbers = {
            name: NumberColumns(block) for name, block in evidence.of_kind("table", "embeddings").items()
        }
        plain = self._plain_numbers(evidence)
        self.centre = plain.mean(axis=0)
        self.combiner = _combiner(plain) if self.numbers else None
        self.blocks = evidence.blocks
        self.all_genes = self._encode(evidence, plain)
        named = (self.memberships | self.numbers).items()
        columns: list[tuple[str, str, str]] = [
            (evidence.blocks[source].kind, source, name) for source, part in named for name in part.names
        ]
        columns += [("count", AMOUNT_OF_EVIDENCE, source) for source in self.memberships]
        columns += [("table", TABLES_COMBINED, "")] * (self.all_genes.dense.shape[1] - plain.shape[1])
        self.columns = pd.DataFrame(columns, columns=["kind", "source", "name"])

    @property
    def dense_columns(self) -> pd.DataFrame:
        return self.columns[self.all_genes.sparse.shape[1] :]

    def matrix(self, evidence: Evidence) -> DesignMatrix:
        """The selected genes by `columns`."""
        return self._of_all_genes(evidence)[evidence.rows]

    def dense_matrix(self, evidence: Evidence) -> np.ndarray:
        """The selected genes by `dense_columns`."""
        return self._of_all_genes(evidence).dense[evidence.rows]

    def _of_all_genes(self, evidence: Evidence) -> DesignMatrix:
        if evidence.blocks == self.blocks:
            return self.all_genes
        return self._encode(evidence, self._plain_numbers(evidence))

    def _encode(self, evidence: Evidence, plain: np.ndarray) -> DesignMatrix:
        parts = [encode(evidence.blocks[name]) for name, encode in self.memberships.items()]
        memberships = sparse.hstack([sparse.csr_array((len(plain), 0)), *parts], "csr", np.float32)
        combined = [self.combiner.transform(plain) * ROW_LENGTH["combined"]] if self.combiner else []
        return DesignMatrix(memberships, np.hstack([plain - self.centre, *combined], dtype=np.float32))

    def _plain_numbers(self, evidence: Evidence) -> np.ndarray:
        numbers = [encode(evidence.blocks[name]) for name, encode in self.numbers.items()]
        counts = [np.log1p(evidence.blocks[name].values.sign().sum(axis=1)) for name in self.memberships]
        return np.column_stack([*numbers, *(COUNT_SCALE * count for count in counts)])


def design_of(evidence: Evidence, hierarchy: Hierarchy | None) -> Design:
    """The design, worked out once for all the folds that view the same evidence."""
    return _shared_design(tuple(evidence.genes), tuple(evidence.blocks.items()), hierarchy)


@lru_cache(maxsize=1)
def _shared_design(genes: tuple, blocks: tuple, hierarchy: Hierarchy | None) -> Design:
    return Design(Evidence.of(genes, dict(blocks)), hierarchy)


def _combiner(numbers: np.ndarray) -> Nystroem:
    """RBF features, through which numbers can act together: constrained and also expressed in the brain."""
    some_genes = numbers[:: max(len(numbers) // 500, 1)]
    typical = np.median(squared_distances(some_genes))
    size = min(LANDMARKS, len(numbers))
    return Nystroem(gamma=1.5 / max(typical, 1e-3), n_components=size, random_state=0).fit(numbers)


def _lengths(values: sparse.csr_array) -> np.ndarray:
    return np.sqrt(values.power(2).sum(axis=1))
