"""All the evidence as the columns of one linear model. Nothing here reads a label."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.disease.design_matrix import DesignMatrix, principal_components
from genelore.disease.encoders import Combiner, MembershipColumns, NumberColumns
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

COUNT_SCALE = 0.25
MAIN_DIRECTIONS = 16
AMOUNT_OF_EVIDENCE, TABLES_COMBINED = "amount of evidence", "tables combined"


class Encoders:
    """By source, the scales learnt from all genes of `evidence`."""

    def __init__(self, evidence: Evidence, hierarchy: Hierarchy | None) -> None:
        self.memberships = {
            name: MembershipColumns(block, evidence.genes, hierarchy)
            for name, block in evidence.of_kind("terms", "domains", "network").items()
        }
        self.numbers = {
            name: NumberColumns(block) for name, block in evidence.of_kind("table", "embeddings").items()
        }

    def sparse_columns(self, evidence: Evidence) -> sparse.csr_array:
        parts = [encode(evidence.blocks[name]) for name, encode in self.memberships.items()]
        joined = sparse.hstack([sparse.csr_array((len(evidence.genes), 0)), *parts], "csr", np.float32)
        joined.indices, joined.indptr = sparse.safely_cast_index_arrays(joined)
        joined.sort_indices()
        return joined

    def plain_numbers(self, evidence: Evidence) -> np.ndarray:
        numbers = [encode(evidence.blocks[name]) for name, encode in self.numbers.items()]
        counts = [np.log1p(evidence.blocks[name].values.sign().sum(axis=1)) for name in self.memberships]
        return np.column_stack([*numbers, *(COUNT_SCALE * count for count in counts)])


@dataclass(frozen=True, eq=False)
class Design:
    evidence: Evidence
    hierarchy: Hierarchy | None
    all_genes: DesignMatrix
    columns: pd.DataFrame
    """`kind source name place`, where `place` is the column's in its block, or a term's in the hierarchy."""
    centre: np.ndarray
    """Of the plain numbers, which are the dense columns before those of the `combiner`."""
    combiner: Combiner | None
    directions: np.ndarray
    """Columns by the few directions in which genes differ most. `variances` says how much."""
    variances: np.ndarray

    def save(self, path: Path | str) -> None:
        saved = {name: getattr(self, name) for name in ("centre", "directions", "variances")}
        saved["all_genes"] = vars(self.all_genes)
        saved["combiner"] = self.combiner and vars(self.combiner)
        save_arrays(saved | {"columns": self.columns.to_dict("list")}, path)

    @classmethod
    def load(cls, path: Path | str, evidence: Evidence, hierarchy: Hierarchy | None) -> Self:
        """The saved design of this evidence, which `design_of` gives from now on."""
        saved = load_arrays(path)
        saved["all_genes"] = DesignMatrix(**saved["all_genes"])
        saved["columns"] = pd.DataFrame(saved["columns"])
        saved["combiner"] = saved["combiner"] and Combiner(**saved["combiner"])
        design = cls(evidence, hierarchy, **saved)
        _latest[:] = [design]
        return design

    @property
    def sparse_columns(self) -> pd.DataFrame:
        return self.columns[: self.all_genes.sparse.shape[1]]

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
        if evidence.blocks == self.evidence.blocks:
            return self.all_genes
        dense = _dense_columns(self._encoders.plain_numbers(evidence), self.centre, self.combiner)
        return DesignMatrix(self._encoders.sparse_columns(evidence), dense)

    @cached_property
    def _encoders(self) -> Encoders:
        """Only evidence other than the design's own needs them, so they are not saved."""
        return Encoders(self.evidence, self.hierarchy)


_latest: list[Design] = []


def build_design(evidence: Evidence, hierarchy: Hierarchy | None) -> Design:
    """From all genes of the evidence, whichever it selects."""
    evidence = Evidence.of(evidence.genes, evidence.blocks)
    encoders = Encoders(evidence, hierarchy)
    plain = encoders.plain_numbers(evidence)
    centre = plain.mean(axis=0)
    combiner = Combiner.of(plain) if encoders.numbers else None
    matrix = DesignMatrix(encoders.sparse_columns(evidence), _dense_columns(plain, centre, combiner))
    columns = _column_table(evidence, encoders, combined=matrix.dense.shape[1] - len(centre))
    directions, squares = principal_components(matrix, MAIN_DIRECTIONS)
    return Design(evidence, hierarchy, matrix, columns, centre, combiner, directions, squares / len(matrix))


def design_of(evidence: Evidence, hierarchy: Hierarchy | None) -> Design:
    """The design, worked out once for all the folds, methods and sets that view the same evidence."""
    for design in _latest:
        is_same = list(design.evidence.blocks.items()) == list(evidence.blocks.items())
        if (
            is_same
            and design.hierarchy is hierarchy
            and np.array_equal(design.evidence.genes, evidence.genes)
        ):
            return design
    _latest[:] = [build_design(evidence, hierarchy)]
    return _latest[0]


def _dense_columns(plain: np.ndarray, centre: np.ndarray, combiner: Combiner | None) -> np.ndarray:
    combined = [combiner(plain)] if combiner else []
    return np.hstack([plain - centre, *combined], dtype=np.float32)


def _column_table(evidence: Evidence, encoders: Encoders, combined: int) -> pd.DataFrame:
    parts = [
        encoder.columns.assign(kind=evidence.blocks[source].kind, source=source)
        for source, encoder in (encoders.memberships | encoders.numbers).items()
    ]
    derived = [("count", AMOUNT_OF_EVIDENCE, source, -1) for source in encoders.memberships]
    derived += [("table", TABLES_COMBINED, "", -1)] * combined
    headings = ["kind", "source", "name", "place"]
    table = pd.concat([*parts, pd.DataFrame(derived, columns=headings)], ignore_index=True)
    return table[headings].astype({"place": int})
