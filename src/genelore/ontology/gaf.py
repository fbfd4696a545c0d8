"""Predicted terms as the rows of a GAF 2.2 file."""

import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.ontology.hierarchy import IS_A, Hierarchy
from genelore.storage import atomic_path

RELATIONS = {"function": "enables", "process": "involved_in", "component": "located_in"}
COMPLEX = "GO:0032991"


def gaf_rows(
    genes: np.ndarray, symbols: np.ndarray, hierarchy: Hierarchy, called: sparse.csr_array
) -> pd.DataFrame:
    """`gene symbol relation term aspect`, for each gene's most specific terms. `called` includes their ancestors."""
    rows, terms = (called > called @ hierarchy.edges).sorted_indices().nonzero()
    kinds_of = Hierarchy(hierarchy.terms, hierarchy.names, hierarchy.aspects, hierarchy.parents == IS_A)
    is_complex = kinds_of.ancestors @ (hierarchy.terms == COMPLEX)
    aspects = pd.Series(hierarchy.aspects[terms], dtype="str")
    relations = aspects.map(RELATIONS).mask(is_complex[terms], "part_of")
    columns = {
        "gene": genes[rows],
        "symbol": symbols[rows],
        "relation": relations,
        "term": hierarchy.terms[terms],
    }
    return pd.DataFrame(columns | {"aspect": aspects.str[:1].str.upper()})


def write_gaf(rows: pd.DataFrame, taxon: int, remark: str, path: Path | str) -> None:
    """Every row is IEA: inferred by a program and seen by no curator."""
    program, today = f"genelore:{version('genelore')}", time.strftime("%Y-%m-%d")
    ending = f"\t\tprotein\ttaxon:{taxon}\t{today.replace('-', '')}\tgenelore\t\t\n"
    with atomic_path(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write(f"!gaf-version: 2.2\n!generated-by: genelore\n!date-generated: {today}\n!{remark}\n")
        file.writelines(
            f"genelore\t{gene}\t{symbol}\t{relation}\t{term}\t{program}\tIEA\t\t{aspect}\t{ending}"
            for gene, symbol, relation, term, aspect in rows.itertuples(index=False)
        )
