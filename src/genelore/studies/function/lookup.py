"""All that can be asked of a finished function study: its scores, names, annotations and reasons."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.function.reasons.explanation import Reasons
from genelore.genes.directory import GeneDirectory
from genelore.matrices import values_at
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

STEPS = 10_000  # Scores are kept as in the table of predictions, to four decimals.


@dataclass(frozen=True)
class Lookup:
    """Genes are rows of `genes`. Each matrix is genes by the terms of `hierarchy`."""

    genes: GeneDirectory
    ontology: Hierarchy
    """All terms, predicted or not."""
    old_terms: dict[str, str]
    predicted_terms: np.ndarray
    """Their positions in `ontology`."""
    prior: np.ndarray
    scores: sparse.csr_array
    known: sparse.csr_array
    known_by_other_evidence: sparse.csr_array
    annotations: pd.DataFrame
    """An `annotation_table` over `ontology`."""
    reasons: Reasons
    taxon: str = ""
    called_score: float = 0.5
    """From this score on, a term is exported by default."""
    has_homolog: np.ndarray | None = None
    """In a study without annotations. For the other proteins, a term is only a guess."""

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return self.ontology.subset(self.predicted_terms)

    def pairs(self, genes: np.ndarray, terms: np.ndarray) -> pd.DataFrame:
        """`gene term aspect score prior` of some cells, by position."""
        genes, terms = np.asarray(genes, dtype=int), np.asarray(terms, dtype=int)
        scores = values_at(self.scores, genes, terms).astype(float).round(4)
        columns = {"gene": genes, "term": terms, "aspect": self.hierarchy.aspect_of_term[terms]}
        return pd.DataFrame(columns | {"score": scores, "prior": self.prior[terms]})

    def explain(self, genes: np.ndarray, terms: np.ndarray) -> pd.DataFrame:
        """`supporting_genes reasons lacks adds_SOURCE...`, a row for each cell."""
        return self.reasons.explain(self.pairs(genes, terms))

    def save(self, path: Path | str) -> None:
        parts = {name: getattr(self, name) for name in self.__dataclass_fields__}
        parts |= {
            "genes": vars(self.genes),
            "ontology": self.ontology.as_arrays(),
            "reasons": vars(self.reasons),
        }
        save_arrays(parts | {"scores": _packed(self.scores)}, path, compressed=True)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        saved["genes"], saved["reasons"] = GeneDirectory(**saved["genes"]), Reasons(**saved["reasons"])
        saved["ontology"], saved["scores"] = (
            Hierarchy(**saved["ontology"]),
            _unpacked(**saved["scores"]),
        )
        return cls(**saved)


def _packed(scores: sparse.csr_array) -> dict[str, Any]:
    """Small whole numbers, with their like bytes together, compress to half the size."""
    scores = scores.sorted_indices()
    steps = np.rint(scores.data * STEPS).astype("<u2")
    gaps = np.diff(scores.indices, prepend=0).astype("<i4")
    planes = {
        name: numbers[:, None].view(np.uint8).T.copy() for name, numbers in (("steps", steps), ("gaps", gaps))
    }
    return planes | {"starts": scores.indptr, "shape": scores.shape}


def _unpacked(steps: np.ndarray, gaps: np.ndarray, starts: np.ndarray, shape: list[int]) -> sparse.csr_array:
    values = np.column_stack(list(steps)).view("<u2").ravel() / np.float32(STEPS)
    columns = np.column_stack(list(gaps)).view("<i4").cumsum(dtype=np.int32)
    return sparse.csr_array((values, columns, starts), tuple(shape))
