"""The one table reader: finds the separator, the title rows and the header, and leaves every cell as text."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.cells import WHOLE, Cells, find_separator
from genelore.formats.numbers import MISSING, NUMBER
from genelore.formats.text import read_text
from genelore.ledger import Ledger

SEPARATORS = {"\t": "tab-separated", ",": "comma-separated", ";": "semicolon-separated", WHOLE: "one-column"}
# The usual names of columns, but not the genes IDS, ID1 or GOS1.
HEADER_WORDS = re.compile(
    "(?!(ids|gos?)$)((gene|protein|symbol|name|id|identifier|accession|locus|tag|y?orf|entrez|ensembl|uniprot|"
    "hgnc|ncbi|approved|official|systematic|stable|row|source|target|from|node|interactor|bait|prey|query|term|"
    "go|domain|pfam|evidence|class|disease|phenotype|alias|known|candidate|list|chrom|description|group)s?)+"
    "|[a-z]*(gene|protein|node|interactor|symbol)[12ab]"
)
SAMPLE_ROWS = 200


def read_table(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """Every cell as trimmed text, indexed by line number. Without a header, columns are numbered from 0."""
    return parse_table(read_text(path), path, ledger)


def parse_table(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    separator = find_separator(text)
    cells = Cells(text, path, separator)
    sample = [cells.row(position) for position in range(min(SAMPLE_ROWS, len(cells.lines)))]
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    first = _count_title_rows(sample, width)
    ledger.count("title rows skipped", first, (row[0] for row in sample[:first]))
    if _is_header(sample[first], sample[first + 1 :], width):
        header, first = sample[first], first + 1
    else:
        header = _commented_header(text, cells.lines[first], separator, width)
    if first == len(cells.lines):
        raise InputError("has a header but no rows. It may be cut off: fetch or export it again.", path)
    if header and len(header) == width - 1 and any(row[-1] for row in sample[first:]):
        header = ["", *header]  # R gives the column of row names no name
    _check_last_row(cells, first, text)
    table = cells.frame(range(max(cells.widths[first:].max(), len(header))), first)
    if header:
        table = _name_columns(table, header, path, ledger)
    ledger.facts["format"] = f"{SEPARATORS.get(separator, 'space-separated')} table"
    ledger.facts["header"] = ", ".join(header[:4]) + (", ..." if header[4:] else "") or "none"
    ledger.count("rows read", len(table))
    ledger.count("short rows filled with empty cells", (cells.widths[first:] < len(header)).sum())
    table = _without_empty_margins(table)
    table.attrs["separator"] = separator
    return table


def has_header(table: pd.DataFrame) -> bool:
    return isinstance(table.columns[0], str)


def plain_name(name: object) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub("[^a-z0-9]", "", str(name).lower())


def find_column(table: pd.DataFrame, *patterns: str) -> str | None:
    """The first column whose plain name is all of a pattern. Earlier patterns win."""
    matches = (name for pattern in patterns for name in table if re.fullmatch(pattern, plain_name(name)))
    return next(matches, None)


def _count_title_rows(rows: list[list[str]], width: int) -> int:
    """Titles and notes fill few cells, as does the line of dimensions in a GCT file."""
    filled = [max((at + 1 for at, cell in enumerate(row) if cell), default=0) for row in rows]
    usual = np.median(filled[len(rows) // 2 :])
    short = 0
    while short < len(rows) - 1 and (filled[short] <= usual / 2 or rows[short][0].startswith("sep=")):
        short += 1
    if short and _is_header(rows[short], rows[short + 1 :], width):
        return short
    # With no header to end the titles, one word alone may be a gene.
    return next((at for at in range(short) if not re.search(r"[\s=]", rows[at][0])), short)


def _is_header(row: list[str], body: list[list[str]], width: int) -> bool:
    """A header has words above numbers, or a usual column name that is unlike the cells below it."""
    if not row[0] and all(below[0] for below in body):
        return True
    body = [below for below in body if below != row]
    shift = int(len(row) == width - 1)
    numeric = [bool(re.fullmatch(NUMBER, cell)) for cell in row]
    if shift and all(numeric) and all(len(below) == width and not below[0].isdigit() for below in body):
        return True
    for at, cell in enumerate(row):
        if numeric[at] or cell.lower() in MISSING:
            continue
        column = [below[at + shift] for below in body if len(below) > at + shift]
        column = [value for value in column if value.lower() not in MISSING]
        if at + shift and column and all(re.fullmatch(NUMBER, value) for value in column):
            return True
        is_usual = (at == 0 or not any(numeric)) and HEADER_WORDS.fullmatch(plain_name(cell)[:60])
        if is_usual and _shape(cell) not in map(_shape, column):
            return True
    return False


def _shape(cell: str) -> str:
    return re.sub(r"\d+|(?<=[a-z_])[A-Z]$", "0", cell)


def _commented_header(text: str, first_line: int, separator: str, width: int) -> list[str]:
    """OMIM, NCBI, STRING and BioGRID write the header as the last comment above the data."""
    above = [line for line in text[:1_000_000].split("\n", first_line)[: first_line - 1] if line.strip()]
    if not above or separator == WHOLE or not above[-1].startswith("#"):
        return []
    names = [name.strip('" ') for name in above[-1].lstrip("# ").split(separator)]
    return names if len(names) == width and all(names[:2]) else []


def _check_last_row(cells: Cells, first: int, text: str) -> None:
    widths = cells.widths[first:]
    if len(widths) > 1 and widths[-1] < widths[:-1].min() and not text.endswith("\n"):
        message = "the file ends in the middle of a row, so it is cut off. Fetch or export it again."
        raise InputError(message, cells.path, cells.lines[-1])


def _name_columns(table: pd.DataFrame, header: list[str], path: Path | str, ledger: Ledger) -> pd.DataFrame:
    overflowing = (table.iloc[:, len(header) :] != "").any(axis=1)
    if overflowing.any():
        message = f"has more cells than the header's {len(header)}. Quote cells that hold the separator."
        raise InputError(message, path, overflowing.idxmax())
    table = table.iloc[:, : len(header)]
    suspects = table[table[0] == header[0]]
    repeats = suspects.index[(suspects == header).all(axis=1)]
    ledger.count("repeats of the header skipped", len(repeats))
    return (table.drop(index=repeats) if len(repeats) else table).set_axis(distinct_names(header), axis=1)


def distinct_names(names: list[str]) -> list[str]:
    """Number the repeats, and name the nameless by their place."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        name = name or f"column {place}"
        while name in taken:
            name = f"{name} ({place})"
        taken[name] = None
    return list(taken)


def _without_empty_margins(table: pd.DataFrame) -> pd.DataFrame:
    """Spreadsheets save unused columns on either side."""
    start, stop = 0, table.shape[1]
    while stop - start > 1 and _is_unused(table.iloc[:, start]):
        start += 1
    while stop - start > 1 and _is_unused(table.iloc[:, stop - 1]):
        stop -= 1
    table = table.iloc[:, start:stop]
    return table if has_header(table) else table.set_axis(range(stop - start), axis=1)


def _is_unused(column: pd.Series) -> bool:
    return bool(re.fullmatch(r"(column )?\d+", str(column.name))) and not (column != "").any()
