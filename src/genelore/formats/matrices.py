"""Tables of numbers with a row per gene."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.arrays import ARRAY_READERS, read_arrays
from genelore.formats.catalogue import SUMMARY_ROWS
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.column_samples import is_row_index
from genelore.formats.gene_columns import gene_columns, is_genes
from genelore.formats.grids import label
from genelore.formats.namespaces import WHOLE_NUMBER, namespace_of, plain_name
from genelore.formats.numbers import is_numeric, to_numbers
from genelore.formats.tables import Column, GeneColumns, Table, read_table
from genelore.genes.names import first_name
from genelore.ledger import Ledger

HOW_TO_LAY_OUT = "Give one row per gene: its id, and the numbers."


def read_matrix(
    path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES, columns: Sequence[str] | None = None
) -> pd.DataFrame:
    """Floats, NaN where missing, indexed by the genes' spellings. Genes may repeat."""
    if Path(path).suffix.lower() in ARRAY_READERS:
        matrix = read_arrays(path, ledger, clues)
        matrix = matrix[_chosen(matrix, columns, path)] if columns else matrix
    else:
        matrix = _from_table(read_table(path, "table", ledger, clues), columns)
    nameless = matrix.index == ""
    ledger.count("rows without a gene dropped", nameless.sum())
    matrix = matrix[~nameless]
    empty = np.isnan(matrix.to_numpy()).all(axis=0)
    ledger.count("empty columns dropped", empty.sum(), matrix.columns[empty])
    if empty.all():
        raise InputError(f"has no column of numbers. {HOW_TO_LAY_OUT}", path)
    return matrix.loc[:, ~empty]


def _from_table(table: Table, wanted: Sequence[str] | None) -> pd.DataFrame:
    cells = table.cells
    if (
        len(cells) < cells.shape[1] * 10
        and is_genes(cells.columns, table)
        and not is_genes(pd.Index(cells.iloc[:, 0]), table)
    ):
        raise InputError(
            f"has its genes in columns ({', '.join(cells.columns[1:4])}). "
            "Transpose the table, so that each gene has a row.",
            table.path,
        )
    pattern = table.layout.not_data
    not_data = [column for column in cells if pattern and re.fullmatch(pattern, plain_name(column))]
    chosen = _chosen(cells, wanted, table.path) if wanted else []
    with_genes = gene_columns(table, [*not_data, *chosen])
    genes = table.spellings(with_genes)
    is_summary = first_name(genes).str.fullmatch(SUMMARY_ROWS, case=False)
    table.ledger.count("rows of totals dropped", is_summary.sum(), first_name(genes[is_summary]))
    if not chosen:
        table.ledger.count("columns that are no evidence dropped", len(not_data), not_data)
        chosen = _columns_of_numbers(table, [*not_data, *with_genes])
    table.note("values", chosen)
    _check_not_long(table, genes, with_genes, chosen)
    numbers = cells[chosen][~is_summary] if is_summary.any() else cells[chosen]
    values = to_numbers(numbers, table.path, table.ledger)
    return pd.DataFrame(values, genes[~is_summary].array, [label(column) for column in chosen], copy=False)


def _columns_of_numbers(table: Table, taken: list[Column]) -> list[Column]:
    numbers, labels, others = [], [], []
    for place, (column, cells) in enumerate(table.cells.items()):
        if column in taken:
            continue
        if not is_numeric(cells):
            others.append(label(column))
        elif is_row_index(cells, place == 0) or (namespace_of(column) and _is_whole(cells)):
            labels.append(column)
        else:
            numbers.append(column)
    if not numbers:  # Without a header, the only column of numbers may count 1, 2, 3 by chance.
        numbers = [column for column in labels if not isinstance(column, str) and column > 0]
    labels = [label(column) for column in labels if column not in numbers]
    table.ledger.count("columns of row numbers or ids dropped", len(labels), labels)
    table.ledger.count("columns without numbers dropped", len(others), others)
    return numbers


def _is_whole(cells: pd.Series) -> bool:
    return bool(cells.str.fullmatch(f"{WHOLE_NUMBER}|[-A-Za-z/]*").mean() > 0.9)


def _check_not_long(table: Table, genes: pd.Series, with_genes: GeneColumns, values: list[Column]) -> None:
    """A row for each gene and sample would be averaged into one number per gene."""
    if len(values) > 3 or 2 * genes.nunique() > len(genes):
        return
    for column in table.cells.columns.difference([*with_genes, *values], sort=False):
        samples = table.cells[column]
        is_full = 1 < samples.nunique() <= 1.25 * len(genes) / genes.nunique() and genes.nunique() > 2
        if is_full and not pd.DataFrame({"gene": genes, "sample": samples}).duplicated().any():
            cure = f"Pivot it, so that each gene has one row and each value of {label(column)!r} a column."
            raise InputError(f"has a row for each gene and {label(column)!r}. {cure}", table.path)


def _chosen(cells: pd.DataFrame, wanted: Sequence[str], path: Path | str) -> list[Column]:
    columns = {label(column): column for column in cells}
    if absent := [name for name in wanted if name not in columns]:
        raise InputError(f"has no column {absent[0]!r}. It has: {', '.join([*columns][:30])}.", path)
    return [columns[name] for name in dict.fromkeys(wanted)]
