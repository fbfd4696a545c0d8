"""Predicted terms, and annotations beside them, as a GAF 2.2 file."""

import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.genes.directory import GeneDirectory
from genelore.ontology.hierarchy import IS_A, Hierarchy
from genelore.storage import write_lines

RELATIONS = {"function": "enables", "process": "involved_in", "component": "located_in"}
COMPLEX = "GO:0032991"
WITHOUT_CODE = "NAS"  # A statement that cannot be traced.


def predicted_rows(pairs: sparse.csr_array) -> pd.DataFrame:
    """They are IEA: inferred by a program and seen by no curator."""
    genes, terms = pairs.sorted_indices().nonzero()
    origin = {"reference": f"genelore:{version('genelore')}", "assigned_by": "genelore"}
    return pd.DataFrame({"gene": genes, "term": terms, "evidence": "IEA", "negated": False, **origin})


def input_rows(annotations: pd.DataFrame) -> pd.DataFrame:
    """The rows of an `annotation_table`, under their own evidence codes."""
    rows = annotations[["gene", "term", "evidence", "negated"]].astype({"evidence": "str"})
    return rows.replace({"evidence": {"": WITHOUT_CODE}}).assign(
        reference="genelore:input", assigned_by="input"
    )


def write_gaf(
    rows: pd.DataFrame,
    genes: GeneDirectory,
    hierarchy: Hierarchy,
    taxon: int | str,
    remark: str,
    path: Path | str,
) -> None:
    """`rows` are `predicted_rows` or `input_rows`, whose genes and terms are positions."""
    today, relations = time.strftime("%Y-%m-%d"), _relations(hierarchy)
    header = ["!gaf-version: 2.2", "!generated-by: genelore", f"!date-generated: {today}", f"!{remark}"]
    lines = []
    for row in rows.sort_values(["gene", "term"], kind="stable").itertuples():
        subject = ["genelore", genes.ids[row.gene], genes.symbols[row.gene]]
        relation = "NOT|" * row.negated + relations[row.term]
        aspect = hierarchy.aspects[row.term][0].upper()
        claim = [relation, hierarchy.terms[row.term], row.reference, row.evidence, "", aspect]
        product = [genes.descriptions[row.gene], "", "protein", f"taxon:{taxon}"]
        lines.append("\t".join([*subject, *claim, *product, today.replace("-", ""), row.assigned_by, "", ""]))
    write_lines(header + lines, path)


def _relations(hierarchy: Hierarchy) -> np.ndarray:
    kinds_of = Hierarchy(hierarchy.terms, hierarchy.names, hierarchy.aspects, hierarchy.parents == IS_A)
    is_complex = kinds_of.ancestors @ (hierarchy.terms == COMPLEX)
    return pd.Series(hierarchy.aspects).map(RELATIONS).mask(is_complex, "part_of").to_numpy(object)
