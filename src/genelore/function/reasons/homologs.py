"""Homologs in a reference as one more kind of link."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.function.reasons.links import LinkedGenes
from genelore.function.reasons.neighbours import LinkKind, Neighbours
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.proteins import Reference
from genelore.matrices import rows_of_cells
from genelore.ontology.hierarchy import Hierarchy

SOURCE = "reference"
MEASURES = {"diamond": "identity", "words": "shared words"}


@dataclass(frozen=True)
class ReferenceHomologs:
    """`hits` has a row for each of the study's genes. Only sure hits count."""

    reference: Reference
    hits: Homologs
    search: str

    @property
    def lacks(self) -> pd.DataFrame:
        """As `lacking_sources`."""
        return pd.DataFrame({SOURCE: ~self.hits.is_sure.any(axis=1)})

    @cached_property
    def rows(self) -> np.ndarray:
        """The reference's proteins that are some gene's homolog."""
        return np.unique(self.hits.rows * self.hits.is_sure)

    def proteins(self, hierarchy: Hierarchy) -> LinkedGenes:
        """Those proteins, with their labels over a study's terms."""
        found = self.reference[self.rows]
        columns = found.hierarchy.positions(hierarchy.terms)
        labels = sparse.csr_array(found.labels[:, columns] * (columns >= 0))
        labels.eliminate_zeros()
        annotated = found.hierarchy.has_aspects(found.labels, pd.unique(hierarchy.aspects))
        return LinkedGenes(found.ids, found.ids, found.species_names[found.species], labels, annotated)

    def neighbours(self, first_row: int) -> Neighbours:
        """`first_row` is where `proteins` start among all linked genes."""
        is_sure = self.hits.is_sure
        linked = first_row + np.searchsorted(self.rows, self.hits.rows * is_sure)
        strengths = rows_of_cells(
            linked, self.hits.similarity.astype(np.float32) * is_sure, first_row + len(self.rows)
        )
        kind = LinkKind(SOURCE, "homolog", MEASURES[self.search], strengths)
        return Neighbours(kind, linked, self.hits.strength.astype(np.float32) * is_sure)
