"""What learners take as `X`: named blocks of features over one list of genes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.storage import load_arrays, save_arrays

Kind = Literal[
    "table", "embeddings", "domains", "families", "kmers", "terms", "similarity", "network", "reference"
]


@dataclass(frozen=True, eq=False)
class Block:
    """One source of evidence, with a row for every gene. `present` marks the genes that it covers.

    | kind | values |
    |---|---|
    | table, embeddings | dense float32, NaN where missing |
    | domains, kmers, terms | sparse 0/1: Pfam families, sequence words, direct GO annotations |
    | families | sparse 0/1: what a gene's domains have in common with others, such as their Pfam clans |
    | similarity | dense uint8: Wang similarity of a gene to each GO term, in 255ths |
    | reference | sparse float32: the scores of GO terms that other species' annotations give |
    | network | sparse symmetric genes by genes, positive weights, no self-loops; `columns` is empty |
    """

    kind: Kind
    values: Any
    columns: np.ndarray
    present: np.ndarray
    titles: np.ndarray | None = None
    """What each column is called, where the file says: a domain's name beside its accession, or ""."""

    @property
    def column_labels(self) -> np.ndarray:
        """The columns as users read them, such as `Pkinase (PF00069)`."""
        if self.titles is None:
            return self.columns
        return np.where(self.titles == "", self.columns, self.titles + " (" + self.columns + ")")


@dataclass(frozen=True, eq=False)
class Evidence:
    """Blocks over `genes`, of which this view selects `rows`.

    Indexing narrows `rows` and leaves the blocks whole, so a network keeps the genes outside a fold.
    Blocks never hold the labels being predicted.
    """

    genes: np.ndarray
    blocks: dict[str, Block]
    rows: np.ndarray
    descriptions: np.ndarray | None = None
    """What a file of sequences says of each of `genes`, or "". No learner reads it."""

    @classmethod
    def of(cls, genes: Any, blocks: dict[str, Block], descriptions: np.ndarray | None = None) -> "Evidence":
        return cls(np.asarray(genes, dtype=object), blocks, np.arange(len(genes)), descriptions)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def shape(self) -> tuple[int]:
        return (len(self.rows),)

    def __getitem__(self, selection: Any) -> "Evidence":
        return replace(self, rows=self.rows[selection])

    def of_kind(self, *kinds: Kind) -> dict[str, Block]:
        return {name: block for name, block in self.blocks.items() if block.kind in kinds}

    def save(self, path: Path | str) -> None:
        blocks = {name: vars(block) for name, block in self.blocks.items()}
        save_arrays(vars(self) | {"blocks": blocks}, path)

    @classmethod
    def load(cls, path: Path | str) -> "Evidence":
        saved = load_arrays(path)
        blocks = {name: Block(**block) for name, block in saved["blocks"].items()}
        return cls(**saved | {"blocks": blocks})


def as_evidence(features: Any) -> Evidence:
    """Let an array, a data frame or a sparse matrix stand for evidence with one block."""
    if isinstance(features, Evidence):
        return features
    if sparse.issparse(features):
        values = sparse.csr_array(features, dtype=np.float32)
        columns = np.arange(values.shape[1]).astype(str).astype(object)
        block = Block("domains", values, columns, np.ones(values.shape[0], dtype=bool))
        return Evidence.of(np.arange(values.shape[0]).astype(str), {"features": block})
    table = pd.DataFrame(features)
    values = table.to_numpy(np.float32)
    block = Block("table", values, table.columns.astype(str).to_numpy(object), ~np.isnan(values).all(axis=1))
    return Evidence.of(table.index.astype(str), {"features": block})
