"""Where a table's titles end and its data begins, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pandas as pd

from genelore.formats.catalogue import LAYOUTS
from genelore.formats.cells import WHOLE, Cells
from genelore.formats.clues import Clues
from genelore.formats.namespaces import namespace_of, plain_name
from genelore.formats.numbers import MISSING, NUMBER, TRUTH

# The usual names of columns, but not the genes IDS, ID1 or GOS1.
HEADER_WORDS = re.compile(
    "(?!(ids|gos?)$)((gene|protein|symbol|name|id|identifier|accession|locus|tag|y?orf|entrez|ensembl|uniprot|"
    "hgnc|ncbi|approved|official|systematic|stable|row|source|target|from|node|interactor|bait|prey|query|term|"
    "go|domain|pfam|evidence|class|disease|phenotype|alias|known|candidate|list|chrom|description|group)s?)+"
    "|[a-z]*(gene|protein|node|interactor|symbol)[12ab]"
)
DEFAULT_NAMES = re.compile(r"x|V[12]|Var[12]")  # R's
SAMPLE_ROWS, LAST_HEADER_ROW = 200, 20

Row = list[str]


@dataclass(frozen=True)
class Header:
    titles: Row = field(default_factory=list)
    """The first cell of each row above the header."""
    names: Row = field(default_factory=list)
    first_row: int = 0
    """Of the data, counted among the rows of `Cells`."""


def find_header(cells: Cells, text: str, separator: str, clues: Clues) -> Header:
    rows = [cells.row(position) for position in range(min(SAMPLE_ROWS, len(cells.lines)))]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    known = next((at for at, row in enumerate(rows[:LAST_HEADER_ROW]) if _is_known_header(row)), None)
    first = _count_title_rows(rows, width) if known is None else known
    titles, row, body = [row[0] for row in rows[:first]], rows[first], rows[first + 1 :]
    if known is None:
        commented = _commented_header(text, cells.lines[first], separator, width)
        is_header = (
            _is_header(row, body, width)
            or _is_unlike_the_genes(row, body, clues)
            or (len(body) > 2 and _continues_header(body[0], body[1:]) and _is_header(row, body[1:], width))
        )
        if _is_known_header(commented) or not is_header:
            return Header(titles, commented, first)
    if len(row) == width - 1 and any(below[-1] for below in body):
        row = ["", *row]  # R gives the column of row names no name
    while len(body) > 1 and _continues_header(body[0], body[1:]):
        row, body, first = _joined_names(row, body[0]), body[1:], first + 1
    return Header(titles, row, first + 1)


def _is_known_header(row: Row) -> bool:
    return any(layout.fits_header(row[:100]) for layout in LAYOUTS)


def _count_title_rows(rows: list[Row], width: int) -> int:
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


def _is_header(row: Row, body: list[Row], width: int) -> bool:
    """A header has words above numbers, or a usual column name that is unlike the cells below it."""
    if not row[0] and all(below[0] for below in body):
        return True
    body = [below for below in body if below != row]
    shift = int(len(row) == width - 1)
    numeric = [bool(re.fullmatch(NUMBER, cell)) for cell in row]
    if shift and all(numeric) and all(len(below) == width and not below[0].isdigit() for below in body):
        return True
    if row == [str(place) for place in range(len(row))] and body and not body[0][0].isdigit():
        return True  # pandas' default names
    for at, cell in enumerate(row):
        if numeric[at] or cell.lower() in MISSING:
            continue
        column = _column(body, at + shift)
        # A symbol may lead a list of Entrez ids, so the first column counts only in a row of words.
        if width > 1 and (at + shift or not any(numeric)) and _is_numbers(column):
            return True
        if (at == 0 or not any(numeric)) and _is_usual_name(cell, column):
            return True
    return False


def _is_unlike_the_genes(row: Row, body: list[Row], clues: Clues) -> bool:
    """Names of one's own above columns of text: above the genes, words that are no genes and look like none."""
    if len(row) < 2 or len(body) < 3 or not all(re.search("[A-Za-z]|^$", cell) for cell in row):
        return False
    columns = {at: _column(body, at) for at, cell in enumerate(row) if cell}
    alike = [at for at, below in columns.items() if _outline(row[at]) in map(_outline, below)]
    if len(alike) == len(columns) or any(re.search("[0-9]", row[at]) for at in alike):
        return False

    def are_genes(cells: Row) -> pd.Series:
        return clues.genes().look_up(pd.Series(cells, dtype="str"))["rank"].notna()

    if are_genes([cell for at, cell in enumerate(row) if at not in alike]).any():
        return False
    if not alike:
        return True
    return not clues.genes().names.empty and not any(are_genes(columns[at]).any() for at in alike)


def _column(rows: list[Row], place: int) -> Row:
    return [row[place] for row in rows if len(row) > place and row[place].lower() not in MISSING]


def _is_numbers(column: Row) -> bool:
    return bool(column) and all(re.fullmatch(NUMBER, value) for value in column)


def _is_usual_name(cell: str, column: Row) -> bool:
    is_usual = (
        HEADER_WORDS.fullmatch(plain_name(cell)[:60]) or namespace_of(cell) or DEFAULT_NAMES.fullmatch(cell)
    )
    return bool(is_usual) and _shape(cell) not in map(_shape, column)


def _shape(cell: str) -> str:
    return re.sub(r"\d+|(?<=[a-z_])[A-Z]$", "0", cell)


def _outline(cell: str) -> str:
    """YAL001C becomes A0A."""
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "0", cell)))


def _continues_header(row: Row, body: list[Row]) -> bool:
    """A further row of names has only words above the columns of numbers, and names no gene."""
    words = 0
    for at, cell in enumerate(row):
        if not cell:
            continue
        if re.fullmatch(NUMBER, cell) or cell.lower() in MISSING or cell.lower() in TRUTH:
            return False
        column = _column(body[1:] or body, at)
        if not (_is_numbers(column) or _is_usual_name(cell, column)):
            return False
        words += 1
    return words > 0


def _joined_names(upper: Row, lower: Row) -> Row:
    """A blank in the upper row continues the merged cell on its left."""
    names, above = [], ""
    for own, below in zip_longest(upper, lower, fillvalue=""):
        above = own or (above if below else "")
        names.append(above if below in ("", above) else f"{above} {below}".strip())
    return names


def _commented_header(text: str, first_line: int, separator: str, width: int) -> Row:
    """OMIM, NCBI, STRING and BioGRID write the header as the last comment above the data, and HPO once did."""
    above = [line for line in text[:1_000_000].split("\n", first_line)[: first_line - 1] if line.strip()]
    if not above or separator == WHOLE or not above[-1].lstrip('"').startswith("#"):
        return []
    line = re.sub(r'^"?[# ]*(Format: *)?', "", above[-1]).replace("<tab>", separator)
    names = [name.strip('" ') for name in line.split(separator)]
    fits = len(names) == width and all(names[:2])
    return names if fits or _is_known_header(names) else []
