"""All that can be asked of a finished function study: its scores, names, annotations and reasons."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.function.reasons.explanation import Reasons
from genelore.genes.directory import GeneDirectory
from genelore.matrices import values_at
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays
from genelore.studies.function.score_file import read_scores, write_scores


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
    stored_scores: sparse.csr_array | Path
    """Or their file, which is read only as far as it is needed."""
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
    impossible: np.ndarray | None = None
    """Marks the terms of `ontology` that GO rules out in the study's taxon."""
    only_learnt_from: np.ndarray | None = None
    """Marks the genes that no model scored: the training genes of an ARFF benchmark."""

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return self.ontology.subset(self.predicted_terms)

    @property
    def is_proteome(self) -> bool:
        return self.has_homolog is not None

    @property
    def is_root(self) -> np.ndarray:
        """Over the terms of `ontology`. A proteome has its reference's, which come without the roots."""
        return np.zeros(len(self.ontology), dtype=bool) if self.is_proteome else self.ontology.is_root

    @cached_property
    def scores(self) -> sparse.csr_array:
        """The cells of the table of predictions."""
        stored = self.stored_scores
        return read_scores(stored, self.known.shape) if isinstance(stored, Path) else stored

    def narrowed(self, gene: int | None, term: int | None) -> Self:
        """With no more scores than those of the gene and the term, if that saves reading the others."""
        stored = self.stored_scores
        if isinstance(stored, Path):
            return replace(self, stored_scores=read_scores(stored, self.known.shape, gene, term))
        return self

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
        """The scores go beside `path`, with the ending `.parquet`."""
        write_scores(self.scores, Path(path).with_suffix(".parquet"))
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        parts |= {
            "genes": vars(self.genes),
            "ontology": self.ontology.as_arrays(),
            "reasons": vars(self.reasons),
        }
        save_arrays(parts | {"stored_scores": None}, path)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        saved["genes"], saved["reasons"] = GeneDirectory(**saved["genes"]), Reasons(**saved["reasons"])
        saved["ontology"] = Hierarchy(**saved["ontology"])
        return cls(**saved | {"stored_scores": Path(path).with_suffix(".parquet").absolute()})
