"""Networks as lists of edges: plain lists, SIF, adjacency matrices, STRING, BioGRID and similarity hits."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.identifiers import spell
from genelore.formats.limits import check_size
from genelore.formats.numbers import is_numeric, to_numbers
from genelore.formats.tables import find_column, has_header, plain_name, read_table
from genelore.ledger import Ledger

TAXON = "taxon:"  # ends the spelling of a node in a file that may hold several organisms
NOT_WEIGHTS = "[pqe](val.*|adj)?|fdr|adjp.*|pubmed.*|pmids?|year|distance|.*id[12ab]?"
LARGEST_E_VALUE = 1e-3


def read_edges(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`first second weight` as the file has them, with repeats, loops and signs."""
    table = read_table(path, ledger)
    check_size(len(table), "edges", path)
    if table.shape[1] < 2:
        raise InputError("has one column. A network needs two genes a row, then a weight if any.", path)
    if find_column(table, "officialsymbolinteractora"):
        return _from_biogrid(table, path, ledger)
    if len(table) > 1 and table.iloc[:, 0].tolist() == table.columns[1:].tolist():
        return _from_adjacency(table, path, ledger)
    first, second = _node_columns(table)
    column = _weight_column(table.drop(columns=[first, second]))
    ledger.facts["weights"] = "none" if column is None else column if has_header(table) else "column 3"
    weights = 1.0 if column is None else to_numbers(table[[column]], path, ledger)[:, 0]
    if column == "combined_score" and np.nanmax(weights, initial=0) > 1:
        ledger.facts["format"] = "STRING links"
        weights = weights / 1000
    return pd.DataFrame({"first": table[first], "second": table[second], "weight": weights}, copy=False)


def _node_columns(table: pd.DataFrame) -> tuple[str, str]:
    ends = (
        "(gene|protein|node|interactor|symbol)[1a]|source|from|bait",
        "(gene|protein|node|interactor|symbol)[2b]|target|to|prey",
    )
    first, second = (find_column(table, end) for end in ends)
    if first and second:
        return first, second
    if not has_header(table) and table.shape[1] == 3 and table[1].isin(["pp", "pd", "gi", "interacts"]).all():
        return table.columns[0], table.columns[2]  # Cytoscape's SIF
    return table.columns[0], table.columns[1]


def _weight_column(others: pd.DataFrame) -> str | None:
    """The column named as a weight; or else the only other one, or a headless file's third."""
    if others.shape[1] == 0:
        return None
    if named := find_column(others, "combinedscore", "(edge)?weight", "score", "confidence(score)?"):
        return named
    third = others.columns[0]
    alone = others.shape[1] == 1 or not has_header(others)
    fits = alone and not re.fullmatch(NOT_WEIGHTS, plain_name(third)) and is_numeric(others[third])
    return third if fits else None


def _from_biogrid(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    def node(end: str) -> pd.Series:
        names = [
            find_column(table, f"{kind}interactor{end}")
            for kind in ("officialsymbol", "systematicname", "entrezgene")
        ]
        organism = find_column(table, f"organism(id)?interactor{end}")
        return spell(
            *(table[name] for name in names if name), *([TAXON + table[organism]] if organism else [])
        )

    if not find_column(table, "officialsymbolinteractorb"):
        raise InputError("lacks the column Official Symbol Interactor B. Use BioGRID's tab3 file.", path)
    ledger.facts.update(format="BioGRID", weights="none")
    return pd.DataFrame({"first": node("a"), "second": node("b"), "weight": 1.0})


def _from_adjacency(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    ledger.facts["format"] = "adjacency matrix"
    weights = np.nan_to_num(to_numbers(table.iloc[:, 1:], path, ledger))
    rows, columns = weights.nonzero()
    genes = table.iloc[:, 0].array
    return pd.DataFrame({"first": genes[rows], "second": genes[columns], "weight": weights[rows, columns]})


def read_hits(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """BLAST's or DIAMOND's 12 standard columns, as edges weighted by bit score."""
    table = read_table(path, ledger)
    check_size(len(table), "edges", path)
    columns = [find_column(table, "evalue"), find_column(table, "bitscore|bits")]
    if not all(columns):
        if table.shape[1] < 12:
            raise InputError("lacks the 12 columns of similarity hits. Search with `--outfmt 6`.", path)
        columns = list(table.columns[10:12])
    e_values, scores = to_numbers(table[columns], path, ledger).T
    weak = e_values > LARGEST_E_VALUE
    ledger.facts.update(format="similarity hits", weights="bit score")
    ledger.count(f"hits with an E-value over {LARGEST_E_VALUE} dropped", weak.sum())
    return pd.DataFrame({"first": table.iloc[:, 0], "second": table.iloc[:, 1], "weight": scores})[~weak]
