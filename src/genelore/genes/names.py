"""How readers hand over the names of genes.

A table of *identifiers* has the columns `gene`, `identifier` and `kind`. Where a row of a file names its gene
in several ways, its *spelling* is those names joined by tabs, each marked with its kind.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# The kinds of name. A product is a protein, transcript or probe, of which a gene may have several.
PRODUCT, ID, SYMBOL, PREVIOUS, ALIAS = range(-1, 4)
OR = "\t"
MARKS = {ID: "", PRODUCT: "\x01", SYMBOL: "\x02", PREVIOUS: "\x03", ALIAS: "\x04"}
MARK = "[\x01-\x04]"
NO_NAME = ("", "-")

Names = Iterable[tuple[pd.Series, int]]
"""Aligned columns, each with its kind. A cell may hold several names, joined by tabs."""


def places_in(names: pd.Series, others: pd.Series | pd.Index) -> np.ndarray:
    """Where each name first stands among the others, or -1. pandas would copy them into Python one by one."""
    own, other = (pa.array(each, pa.large_string()) for each in (names, others))
    return pc.index_in(own, other, skip_nulls=True).fill_null(-1).to_numpy()


def among(names: pd.Series, others: pd.Series | pd.Index) -> pd.Series:
    return pd.Series(places_in(names, others) >= 0, names.index)


def looked_up(names: pd.Series, values: pd.Series) -> pd.Series:
    """As `names.map(values)`."""
    return pd.Series(values.array.take(places_in(names, values.index), allow_fill=True), names.index)


def split_names(cells: pd.Series) -> pd.Series:
    """Each of the names that tabs join, under the label of its cell."""
    lists = pc.split_pattern(pa.array(cells, pa.large_string()), OR)
    names = pd.array(pc.list_flatten(lists), dtype="str")
    return pd.Series(names, cells.index[pc.list_parent_indices(lists).to_numpy()])


def identifiers(genes: pd.Series, columns: Names) -> pd.DataFrame:
    """One row per name of each of `genes`."""
    parts = []
    for column, kind in columns:
        part = pd.DataFrame({"gene": genes, "identifier": column, "kind": kind})
        is_named = part["gene"].notna() & part["identifier"].notna() & (part["identifier"] != "")
        part = part[is_named].reset_index(drop=True)
        names = split_names(part["identifier"])
        parts.append(part.loc[names.index].assign(identifier=names) if len(names) > len(part) else part)
    table = pd.concat(parts, ignore_index=True)
    table["identifier"] = table["identifier"].str.strip()
    return table[~table["identifier"].isin(NO_NAME)].drop_duplicates(ignore_index=True)


def spell(names: Names) -> pd.Series:
    """Each row's spelling. A file that gives one name a row needs no marks."""
    columns = list(names)
    if len(columns) == 1:
        return columns[0][0]
    parts = []
    for column, kind in columns:
        if column.str.contains(OR, regex=False).any():
            column = column.str.replace(OR, OR + MARKS[kind], regex=False)
        cells = pa.array(column, pa.large_string())
        mark, nothing = (pa.scalar(text, pa.large_string()) for text in (OR + MARKS[kind], ""))
        parts += [pc.if_else(pc.equal(cells, nothing), nothing, mark), cells]
    joined = pd.array(pc.binary_join_element_wise(*parts, nothing), dtype="str")
    return pd.Series(joined, columns[0][0].index).str.removeprefix(OR)


def split_spellings(spellings: pd.Series) -> pd.DataFrame:
    """`identifier kind`, with a row for each name under the label of its spelling."""
    spellings = split_names(spellings)
    marks = spellings.str.slice(0, 1)
    kinds = np.select([marks == mark for mark in MARKS.values()], list(MARKS), default=ID)
    return pd.DataFrame({"identifier": spellings.str.replace(f"^{MARK}", "", regex=True), "kind": kinds})


def first_name(spellings: pd.Series) -> pd.Series:
    return spellings.str.replace(f"(?s)^{MARK}|{OR}.*", "", regex=True)


def gene_level_name(names: pd.DataFrame) -> pd.Series:
    """For each spelling in `split_spellings`, its name that stands for the whole gene: an id, or else a symbol."""
    preference = names["kind"].map({ID: 0, SYMBOL: 1, PRODUCT: 2, PREVIOUS: 3, ALIAS: 3})
    ordered = names["identifier"].iloc[np.argsort(preference.to_numpy(), kind="stable")]
    return ordered[~ordered.index.duplicated()].sort_index()


def spelt_identifiers(spellings: pd.Series) -> pd.DataFrame:
    """The identifiers in rows that give several names, grouped under their gene-level names."""
    names = split_spellings(spellings.drop_duplicates().reset_index(drop=True))
    names = names[names.index.duplicated(keep=False)]
    genes = gene_level_name(names).reindex(names.index)
    return names.assign(gene=genes)[["gene", "identifier", "kind"]].drop_duplicates(ignore_index=True)
