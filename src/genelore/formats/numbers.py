"""Cells of text become numbers."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genelore.errors import InputError
from genelore.ledger import Ledger

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "nd", "n.d.", "?", ".", "-", "--", "\\n"}
    | {"\N{EN DASH}", "\N{EM DASH}", "#n/a", "#div/0!", "#value!", "#num!"}
)
NUMBER = "[-+\N{MINUS SIGN}]?(([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?|[iI]nf(inity)?)"
USUALLY_MISSING = pa.array(["", "NA", "?"], pa.large_string())
THOUSANDS = r"-?[1-9][0-9]{0,2},[0-9]{3}"
DRESSED_NUMBER = "[^a-z]{0,2}[0-9][0-9.,'%) \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]*-?"
TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0"}


def is_numeric(column: pd.Series) -> bool:
    """Whether most filled cells are numbers or truth values, however they are written."""
    if (plain := _parse_plainly(column)) is not None:
        return not np.isnan(plain).all()
    cells = column[~column.isin(("", "NA"))].head(1000).str.lower()
    cells = cells[~cells.isin(MISSING)]
    numbers = cells.str.fullmatch(f"{NUMBER}|{DRESSED_NUMBER}") | cells.isin(TRUTH)
    return 2 * numbers.sum() > len(cells)


def to_numbers(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> np.ndarray:
    """All of a table's cells as floats. Missing and infinite cells become NaN; other text is an error."""
    values = np.empty(table.shape, dtype=np.float64, order="F")
    with_comma = []
    for place, (name, column) in enumerate(table.items()):
        numbers = _parse_plainly(column)
        if numbers is None:
            numbers = _parse_loosely(column, name, path)
            with_comma.append(column[column.str.contains(",", regex=False)])
        values[:, place] = numbers
    if with_comma and table.attrs.get("separator") != ";":
        _check_commas(pd.concat(with_comma), path)
    infinite = np.abs(values) > np.finfo(np.float32).max
    ledger.count("infinite values taken as missing", infinite.sum())
    values[infinite] = np.nan
    return values


def _parse_plainly(column: pd.Series) -> np.ndarray | None:
    """The fast way, which serves most files."""
    cells = pa.array(column, pa.large_string())
    try:
        numbers = pc.if_else(pc.is_in(cells, USUALLY_MISSING), None, cells).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    return numbers.to_numpy(zero_copy_only=False)


def _parse_loosely(column: pd.Series, name: object, path: Path | str) -> np.ndarray:
    cells = column.str.lower()
    cells = cells.mask(cells.isin(MISSING), "nan")
    if cells.isin(TRUTH).any():
        cells = cells.replace(TRUTH)
    wrong = ~cells.str.fullmatch(f"{NUMBER}|nan")
    if wrong.any():
        where = repr(name) if isinstance(name, str) else int(str(name)) + 1
        raise InputError(
            f"{column[wrong].iloc[0][:40]!r} in column {where} is not a number. "
            "Write a plain number, without units or thousands separators, or NA.",
            path,
            wrong.idxmax(),
        )
    cells = cells.str.replace(",", ".").str.replace("\N{MINUS SIGN}", "-")
    return cells.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)


def _check_commas(cells: pd.Series, path: Path | str) -> None:
    """A comma is a decimal mark once some cell, such as 0,5, shows that it cannot group thousands."""
    if len(cells) and cells.str.fullmatch(THOUSANDS).all():
        raise InputError(
            f"the comma in {cells.iloc[0]!r} may mark decimals or thousands. "
            "Save the table with decimal points and without thousands separators.",
            path,
            cells.index[0],
        )
