"""The annotated proteins of other species, and proteins to be scored against them."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.taxa import TaxonConstraints
from genelore.storage import load_arrays, save_arrays

SAMPLE_PROTEINS = 24_000


@dataclass(frozen=True)
class Reference:
    """`ids`, `sequences`, `species` and `labels` have a row per protein."""

    ids: np.ndarray
    sequences: np.ndarray
    species: np.ndarray
    """A position in `lineages` and `species_names`."""
    labels: sparse.csr_array
    """Closed over the hierarchy."""
    lineages: list[list[int]]
    species_names: np.ndarray
    hierarchy: Hierarchy
    constraints: TaxonConstraints
    ledgers: dict[str, Ledger]
    old_terms: dict[str, str]
    """The term that took the place of each merged or obsolete id."""

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: np.ndarray) -> "Reference":
        by_protein = {name: vars(self)[name][rows] for name in ("ids", "sequences", "species", "labels")}
        return replace(self, **by_protein)

    @cached_property
    def annotated(self) -> np.ndarray:
        """Proteins by aspects."""
        return self.hierarchy.has_aspects(self.labels)

    @cached_property
    def sample(self) -> np.ndarray:
        """The rows that the model is fitted on. Species take turns, so the best-studied do not drown the rest."""
        lots = pd.Series([zlib.crc32(name.encode()) for name in self.ids])
        turns = lots.groupby(self.species).rank(method="first")
        return np.sort(np.lexsort((lots, turns))[:SAMPLE_PROTEINS])

    def shared_depths(self, lineages: list[list[int]]) -> np.ndarray:
        """Lineages by species: how many clades of the lineage the species is in."""
        clades, members = self._clade_members
        has_clade = sparse.csr_array(np.array([np.isin(clades, lineage) for lineage in lineages]))
        return (has_clade @ members).toarray().astype(np.int16)

    def is_in(self, clade: int) -> np.ndarray:
        """A mask of proteins."""
        return self.shared_depths([[clade]])[0, self.species] > 0

    def clades_with(self, proteins: float) -> np.ndarray:
        """Those that have at least so many."""
        clades, members = self._clade_members
        return clades[members @ np.bincount(self.species, minlength=len(self.lineages)) >= proteins]

    @cached_property
    def _clade_members(self) -> tuple[np.ndarray, sparse.csr_array]:
        clades, rows = np.unique(np.concatenate(self.lineages), return_inverse=True)
        species = np.repeat(np.arange(len(self.lineages)), list(map(len, self.lineages)))
        return clades, sparse.csr_array((np.ones(len(rows), np.int32), (rows, species)))

    def save(self, path: Path | str) -> None:
        arrays = {
            name: vars(self)[name] for name in ("ids", "sequences", "species", "lineages", "species_names")
        }
        arrays["labels"] = self.hierarchy.most_specific(self.labels)  # Ancestors would fill megabytes.
        arrays["old_terms"] = self.old_terms
        arrays["ledgers"] = {name: vars(ledger) for name, ledger in self.ledgers.items()}
        save_arrays(
            arrays | {"hierarchy": self.hierarchy.as_arrays(), "constraints": vars(self.constraints)}, path
        )

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        saved["hierarchy"] = Hierarchy(**saved["hierarchy"])
        saved["labels"] = saved["hierarchy"].close(saved["labels"]).sorted_indices()
        saved["constraints"] = TaxonConstraints(**saved["constraints"])
        saved["ledgers"] = {name: Ledger(**fields) for name, fields in saved["ledgers"].items()}
        return cls(**saved)
