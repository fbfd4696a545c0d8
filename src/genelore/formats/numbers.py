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
THOUSANDS = "-?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}"
FORMATTED_NUMBER = "[^a-z]{0,2}[0-9][0-9.,'%) \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]*-?"
TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0"}


def is_numeric(column: pd.Series) -> bool:
    """Whether most filled cells are numbers or truth values, however they are written."""
    plain = _parse_plainly(column.iloc[:200])
    if plain is not None and not np.isnan(plain).all():
        return True
    cells = column[~column.isin(("", "NA"))].head(1000).str.lower()
    cells = cells[~cells.isin(MISSING)]
    numbers = cells.str.fullmatch(f"{NUMBER}|{FORMATTED_NUMBER}") | cells.isin(TRUTH)
    return 2 * numbers.sum() > len(cells)


def to_numbers(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> np.ndarray:
    """All of a table's cells as floats. Missing and infinite cells become NaN; other text is an error."""
    values = np.empty(table.shape, dtype=np.float64, order="F")
    with_comma, dots_may_group = [], True
    for place, (name, column) in enumerate(table.items()):
        numbers = _parse_plainly(column)
        if numbers is None:
            numbers = _parse_loosely(column, name, path)
            with_comma.append(column[column.str.contains(",", regex=False)])
        values[:, place] = numbers
        dots_may_group = dots_may_group and _dots_may_group(column)
    commas = pd.concat(with_comma) if with_comma else pd.Series(dtype="str")
    _check_marks(table, values, commas, dots_may_group, path)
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
            "Write a plain number, without units or thousands separators, or NA. Remove any second header row.",
            path,
            wrong.idxmax(),
        )
    cells = cells.str.replace(",", ".").str.replace("\N{MINUS SIGN}", "-")
    return cells.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)


def _dots_may_group(column: pd.Series) -> bool:
    """Whether every dot in the column could group thousands, as in a German 1.234."""
    for cells in (column.iloc[:20], column):  # The first rows mostly settle it.
        dotted = cells[cells.str.contains(".", regex=False)]
        if not dotted.str.fullmatch(THOUSANDS.format(".") + r"|\.").all():
            return False
    return True


def _check_marks(
    table: pd.DataFrame, values: np.ndarray, commas: pd.Series, dots_may_group: bool, path: Path | str
) -> None:
    """A comma or dot marks decimals once some cell, such as 0,5, shows that it cannot group thousands.

    Failing that, commas are decimal among semicolons, and dots are unless the rest of the table speaks against it.
    """
    is_european = table.attrs.get("separator") == ";"
    may_be_decimal = is_european and dots_may_group
    if len(commas) and commas.str.fullmatch(THOUSANDS.format(",")).all() and not may_be_decimal:
        raise _two_meanings("comma", commas, path)
    if not dots_may_group or (commas.empty and np.nanmax(abs(values), initial=0) >= 1000):
        return
    for _, column in table.items():
        dotted = column[column.str.fullmatch(THOUSANDS.format("."))]
        # Decimals with their last zeros cut would not all be three long.
        among_counts = len(dotted) >= 10 and column.str.fullmatch("[1-9][0-9]{0,2}").any()
        if len(dotted) and (is_european or len(commas) or among_counts):
            raise _two_meanings("dot", dotted, path)


def _two_meanings(mark: str, cells: pd.Series, path: Path | str) -> InputError:
    return InputError(
        f"the {mark} in {cells.iloc[0]!r} may mark decimals or thousands. "
        "Save the table with tabs, decimal points and no thousands separators.",
        path,
        cells.index[0],
    )
