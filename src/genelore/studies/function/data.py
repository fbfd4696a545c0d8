"""A function study's terms, labels and folds, as every later step reads them."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

UNANNOTATED_FOLD = 0


@dataclass(frozen=True)
class FunctionData:
    """Each array has a row per gene. Each matrix is boolean, genes by terms, and closed over the hierarchy."""

    hierarchy: Hierarchy
    genes: np.ndarray
    symbols: np.ndarray
    labels: sparse.csr_array
    """What models learn from."""
    truth: sparse.csr_array
    """What they are judged by: the same, except in a time split."""
    judged_aspects: np.ndarray
    """Genes by aspects: where a held-out gene counts."""
    fold: np.ndarray
    negated: sparse.csr_array
    """NOT annotations, with the terms below them."""
    by_other_evidence: sparse.csr_array
    """Annotations under the evidence codes that the study does not accept."""
    groups: np.ndarray | None = None
    validation: np.ndarray | None = None
    annotated: np.ndarray | None = None
    """Genes by aspects: who learns. A gene whose terms were all too rare to keep is still a negative for the rest.
    The ARFF benchmarks' protocol leaves such genes out, and has None here."""
    paralogs: np.ndarray | None = None
    """With sequences: a group number that close paralogs share."""
    chosen: np.ndarray | None = None
    """Marks the terms of the study's `terms`, and their ancestors."""

    @cached_property
    def annotated_aspects(self) -> np.ndarray:
        return self.judged_aspects if self.annotated is None else self.annotated

    @cached_property
    def prior(self) -> np.ndarray:
        """Each term's share of the genes annotated in its aspect."""
        annotated = self.annotated_aspects.sum(axis=0)[self.hierarchy.aspect_of_term]
        return np.maximum(self.labels.sum(axis=0), 1) / np.maximum(annotated, 1)

    @property
    def term_labels(self) -> list[str]:
        """The terms as they can stand in a file name."""
        return [quote(term.replace("_", "__").replace(":", "_"), safe="") for term in self.hierarchy.terms]

    def training_rows(self, fold: int) -> np.ndarray:
        learning = self.labels if self.annotated is None else self.annotated
        return np.flatnonzero((learning.sum(axis=1) > 0) & (self.fold != fold))

    def scored_rows(self, fold: int) -> np.ndarray:
        return np.flatnonzero(self.fold == fold)

    def to_all_genes(self, rows: np.ndarray) -> sparse.csr_array:
        """A product with this moves a matrix of some genes to their `rows`."""
        return sparse.eye_array(len(self.genes), dtype=np.float32, format="csr")[rows].T.tocsr()

    def fit_arguments(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        arguments = {"validation": self.validation, "groups": self.groups, "annotated": self.annotated}
        return {name: values[rows] for name, values in arguments.items() if values is not None}

    def fold_table(self) -> pd.DataFrame:
        table = pd.DataFrame({"gene": self.genes, "fold": self.fold, "terms": self.labels.sum(axis=1)})
        return table if self.groups is None else table.assign(group=self.groups)

    def save(self, path: Path | str) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        save_arrays(arrays | {"hierarchy": self.hierarchy.as_arrays()}, path)

    @classmethod
    def load(cls, path: Path | str) -> "FunctionData":
        saved = load_arrays(path)
        return cls(**saved | {"hierarchy": Hierarchy(**saved["hierarchy"])})
