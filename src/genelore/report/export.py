"""A function study's predictions, in the formats that other tools read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.errors import InputError
from genelore.matrices import at_least, values_at
from genelore.ontology.annotations import pair_matrix
from genelore.ontology.gaf import RELATIONS, input_rows, predicted_rows, write_gaf
from genelore.storage import write_lines
from genelore.studies.function.lookup import Lookup
from genelore.studies.function.predictions import GENES_AT_ONCE, LOWEST_SCORE, cafa_rows
from genelore.tsv import table_writer, write_table

UNIDENTIFIED_TAXON = "32644"


@dataclass(frozen=True)
class Export:
    """The pairs to write. Each matrix is genes by all terms of the ontology."""

    lookup: Lookup
    threshold: float
    with_ancestors: bool
    with_annotations: bool
    taxon: str

    @cached_property
    def scores(self) -> sparse.csr_array:
        """Those that reach the threshold, which their ancestors then do too."""
        scores, terms = self.lookup.scores, self.lookup.predicted_terms
        shape = len(self.lookup.genes), len(self.lookup.ontology)
        return at_least(
            sparse.csr_array((scores.data, terms[scores.indices], scores.indptr), shape), self.threshold
        )

    @cached_property
    def predicted(self) -> sparse.csr_array:
        """Closed. As in a proteome's own GAF, a protein without a homolog gets no term."""
        called, has_homolog = self.scores > 0, self.lookup.has_homolog
        return called if has_homolog is None else sparse.diags_array(has_homolog, dtype=bool).tocsr() @ called

    @cached_property
    def annotated(self) -> sparse.csr_array:
        """Closed, without the roots and without what a NOT annotation denies. Empty unless they are merged."""
        table, ontology = self.lookup.annotations, self.lookup.ontology
        if not self.with_annotations:
            return sparse.csr_array(self.scores.shape, dtype=bool)
        stated, negated = (
            pair_matrix(table[rows], self.scores.shape) for rows in (~table["negated"], table["negated"])
        )
        closed = ontology.close(stated > negated @ ontology.ancestors.T)
        return closed > closed * self.lookup.is_root

    @cached_property
    def pairs(self) -> sparse.csr_array:
        """The predicted and the annotated ones."""
        closed = self.predicted + self.annotated
        return closed.sorted_indices() if self.with_ancestors else self.lookup.ontology.most_specific(closed)


def _gaf(export: Export, path: Path) -> int:
    lookup = export.lookup
    if not set(lookup.ontology.aspects) <= set(RELATIONS):
        raise InputError(
            "a GAF needs GO terms with their aspects, which this study lacks. Choose another --format."
        )
    rows = predicted_rows(export.pairs > export.annotated)
    remark = f"Rows assigned by genelore are predictions that score {export.threshold:g} or more."
    if export.with_annotations:
        rows = pd.concat([input_rows(lookup.annotations), rows])
    write_gaf(rows, lookup.genes, lookup.ontology, export.taxon, remark, path)
    return len(rows)


def _gene2go(export: Export, path: Path) -> int:
    """goatools knows no separator but the semicolon, and topGO reads only a gene's first line."""
    ids, terms = export.lookup.genes.ids, export.lookup.ontology.terms
    write_lines((f"{ids[gene]}\t{';'.join(terms[own])}" for gene, own in _rows(export.pairs)), path)
    return export.pairs.nnz


def _term2gene(export: Export, path: Path) -> int:
    terms, genes = export.pairs.T.tocsr().nonzero()
    table = pd.DataFrame(
        {"term": export.lookup.ontology.terms[terms], "gene": export.lookup.genes.ids[genes]}
    )
    if export.with_annotations:
        table["origin"] = np.where(values_at(export.annotated, genes, terms), "annotated", "predicted")
    write_table(table, path)
    return len(table)


def _gmt(export: Export, path: Path) -> int:
    ids, ontology = export.lookup.genes.ids, export.lookup.ontology
    predicted = (export.pairs > export.annotated).sum(axis=0)
    lines = []
    for term, genes in _rows(export.pairs.T.tocsr()):
        description = (
            f"{ontology.names[term]} ({predicted[term]} of {len(genes)} genes predicted by genelore)"
        )
        lines.append("\t".join([ontology.terms[term], description, *ids[genes]]))
    write_lines(lines, path)
    return export.pairs.nnz


def _cafa(export: Export, path: Path) -> int:
    """Every gene counts in an assessment, so proteins without a homolog stay."""
    if export.with_annotations:
        raise InputError("CAFA's format cannot tell annotations from predictions, so it takes none.")
    lookup, scores, count = export.lookup, export.scores, 0
    if not export.with_ancestors:
        scores = scores * lookup.ontology.most_specific(scores > 0)
    with table_writer(path, "%.3g", header=False) as write:
        for genes in chunks(len(lookup.genes), GENES_AT_ONCE):
            part = scores[genes].tocoo()
            order = np.lexsort((-part.data, part.row))
            columns = {
                "gene": pd.Categorical.from_codes(part.row[order], lookup.genes.ids[genes]),
                "term": pd.Categorical.from_codes(part.col[order], lookup.ontology.terms),
                "score": part.data[order],
            }
            write(rows := cafa_rows(pd.DataFrame(columns)))
            count += len(rows)
    return count


def _rows(matrix: sparse.csr_array) -> Iterator[tuple[int, np.ndarray]]:
    """Each row that has cells, and their columns."""
    for row in np.flatnonzero(np.diff(matrix.indptr)).tolist():
        yield row, matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


@dataclass(frozen=True)
class Format:
    write: Callable[[Export, Path], int]
    with_ancestors: bool
    """Whether its readers expect them, or add them themselves."""
    threshold: float | None = None
    """Where it is not the study's."""


FORMATS = {
    "gaf": Format(_gaf, with_ancestors=False),
    "gene2go": Format(_gene2go, with_ancestors=False),
    "term2gene": Format(_term2gene, with_ancestors=True),
    "gmt": Format(_gmt, with_ancestors=True),
    "cafa": Format(_cafa, with_ancestors=True, threshold=LOWEST_SCORE),
}


def export(
    lookup: Lookup,
    format: str,
    path: Path | str,
    threshold: float | None = None,
    with_ancestors: bool | None = None,
    with_annotations: bool = False,
    taxon: int | str | None = None,
) -> int:
    """Write the predictions that score `threshold` or more, and return the number of gene-term pairs written.

    `threshold` and `with_ancestors` default to those of the format, a key of `FORMATS`.
    """
    if format not in FORMATS:
        raise InputError(f"there is no format '{format}'. Choose from {', '.join(FORMATS)}.")
    chosen = FORMATS[format]
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"a threshold is a score from 0 to 1, not {threshold:g}")
    pairs = Export(
        lookup,
        (chosen.threshold or lookup.called_score) if threshold is None else threshold,
        chosen.with_ancestors if with_ancestors is None else with_ancestors,
        with_annotations,
        str(taxon or lookup.taxon or UNIDENTIFIED_TAXON),
    )
    return chosen.write(pairs, Path(path))
