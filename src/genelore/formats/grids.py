"""A file becomes a grid of text under its column names: the sheet, the separator and the header are found."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.cells import WHOLE, Cells, find_separator, sample_lines
from genelore.formats.clues import AmbiguousFileError, Clues
from genelore.formats.headers import find_header
from genelore.formats.text import read_texts
from genelore.genes.mapper import GeneMapper
from genelore.genes.spelling import undecorated
from genelore.ledger import Ledger

SEPARATORS = {"\t": "tab-separated", ",": "comma-separated", ";": "semicolon-separated", WHOLE: "one-column"}
LIKE_AN_ID = r"\S*[A-Za-z]\S*[0-9]\S*"


def read_sheet(
    path: Path | str, ledger: Ledger, clues: Clues, members: tuple[str, ...] = (), rows: str = "lines"
) -> str:
    """The file's text; of a workbook, that of the one sheet that names genes. See `read_texts`."""
    sheets = read_texts(path, members, rows)
    if clues.sheet and clues.sheet not in sheets:
        filled = ", ".join(sheets) or "none, as it is no workbook"
        raise InputError(f"has no filled sheet {clues.sheet!r}. Its sheets are: {filled}.", path)
    names = [clues.sheet] if clues.sheet else list(sheets)
    if len(names) > 1:
        genes = {name: _count_genes(sheets[name], clues.genes()) for name in names}
        names = [name for name in names if 20 * genes[name] >= max(genes.values())]
    if len(names) > 1:
        raise AmbiguousFileError(
            path, f"the sheets {' and '.join(map(repr, names))} may each hold the data", "sheet", names[0]
        )
    if names[0]:
        ledger.facts["sheet"] = names[0]
    return sheets[names[0]]


def _count_genes(sheet: str, mapper: GeneMapper) -> int:
    cells = pd.Series("\t".join(sample_lines(sheet)).split("\t"), dtype="str").drop_duplicates()
    cells = cells[~cells.str.fullmatch(r"[-0-9e]*\.[-0-9e]*")]
    if mapper.names.empty:
        return int(cells.str.fullmatch(LIKE_AN_ID).sum())
    return mapper.look_up(undecorated(cells))["gene"].nunique()


def parse_grid(text: str, path: Path | str, ledger: Ledger, clues: Clues) -> pd.DataFrame:
    """Every cell as trimmed text, indexed by line number. Without a header, columns are numbered from 0."""
    separator = find_separator(text)
    cells = Cells(text, path, separator)
    header = find_header(cells, text, separator, clues)
    names, first = header.names, header.first_row
    ledger.count("title rows skipped", len(header.titles), header.titles)
    if first == len(cells.lines):
        raise InputError("has a header but no rows. It may be cut off: fetch or export it again.", path)
    _check_last_row(cells, first, text)
    grid = cells.frame(range(max(cells.widths[first:].max(), len(names))), first)
    if names:
        grid = _name_columns(grid, names, path, ledger)
    ledger.facts["format"] = f"{SEPARATORS.get(separator, 'space-separated')} table"
    shown = names if len(names) <= 4 else [*names[:4], "..."]
    ledger.facts["header"] = ", ".join(shown) or "none"
    ledger.count("rows read", len(grid))
    ledger.count("short rows filled with empty cells", (cells.widths[first:] < len(names)).sum())
    grid = _without_empty_margins(grid)
    grid.attrs["separator"] = separator
    return grid


def has_header(grid: pd.DataFrame) -> bool:
    return isinstance(grid.columns[0], str)


def label(column: object) -> str:
    """How messages call a column."""
    return column if isinstance(column, str) else f"column {int(str(column)) + 1}"


def _check_last_row(cells: Cells, first: int, text: str) -> None:
    widths = cells.widths[first:]
    if len(widths) > 1 and widths[-1] < widths[:-1].min() and not text.endswith("\n"):
        message = "the file ends in the middle of a row, so it is cut off. Fetch or export it again."
        raise InputError(message, cells.path, cells.lines[-1])


def _name_columns(grid: pd.DataFrame, header: list[str], path: Path | str, ledger: Ledger) -> pd.DataFrame:
    overflowing = (grid.iloc[:, len(header) :] != "").any(axis=1)
    if overflowing.any():
        message = f"has more cells than the header's {len(header)}. Quote cells that hold the separator."
        raise InputError(message, path, overflowing.idxmax())
    grid = grid.iloc[:, : len(header)]
    suspects = grid[grid[0] == header[0]]
    repeats = suspects.index[(suspects == header).all(axis=1)]
    ledger.count("repeats of the header skipped", len(repeats))
    return (grid.drop(index=repeats) if len(repeats) else grid).set_axis(distinct_names(header), axis=1)


def distinct_names(names: list[str]) -> list[str]:
    """Number the repeats, and name the nameless by their place."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        name = name or f"column {place}"
        while name in taken:
            name = f"{name} ({place})"
        taken[name] = None
    return list(taken)


def _without_empty_margins(grid: pd.DataFrame) -> pd.DataFrame:
    """Spreadsheets save unused columns on either side."""
    start, stop = 0, grid.shape[1]
    while stop - start > 1 and _is_unused(grid.iloc[:, start]):
        start += 1
    while stop - start > 1 and _is_unused(grid.iloc[:, stop - 1]):
        stop -= 1
    grid = grid.iloc[:, start:stop]
    return grid if has_header(grid) else grid.set_axis(range(stop - start), axis=1)


def _is_unused(column: pd.Series) -> bool:
    return bool(re.fullmatch(r"(column )?\d+", str(column.name))) and not (column != "").any()
