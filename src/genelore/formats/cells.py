"""Text becomes a grid of cells, indexed by line number."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genelore.errors import InputError
from genelore.formats.limits import check_size

COMMENT = r'"?(!|```|#($|[^N]|N[^/]))'  # but not a spreadsheet's #N/A
BLANK = r'[\s,;"]*$'
NO_DATA = f"^(?:{COMMENT}|{BLANK})"
WHOLE = "\n"  # the separator of a file with one column
BATCH = 1 << 22  # characters
QUOTED_BATCH = 500  # rows

Batch = tuple[pa.Array, np.ndarray]


class Cells:
    """The trimmed cells of the rows that are neither blank nor comments. Rows may differ in length."""

    def __init__(self, text: str, path: Path | str, separator: str, quotes: bool = True) -> None:
        check_size(text.count("\n"), "lines", path)
        check_size(text.count(separator), "cells", path)
        self.path = path
        is_quoted = quotes and _has_quoted_cell(text, separator)
        batches = _quoted_rows(text, separator, path) if is_quoted else None
        values, widths, lines = [], [], []
        for rows, numbers in batches or _plain_rows(text, separator):
            values.append(pc.utf8_trim_whitespace(rows.flatten()))
            widths.append(rows.value_lengths().to_numpy())
            lines.append(numbers)
        self.widths, self.lines = np.concatenate(widths), np.concatenate(lines)
        if not len(self.lines):
            raise InputError("has comments but no data. It may be cut off: fetch it again.", path)
        check_size(self.widths.max(), "columns", path)
        check_size(int(self.widths.max()) * len(self.lines), "cells", path)
        self.starts = self.widths.cumsum() - self.widths
        # The last value stands for every cell that a short row lacks.
        self.values = pa.concat_arrays([*values, pa.array([""], pa.large_string())])

    def row(self, position: int) -> list[str]:
        return self.values.slice(self.starts[position], self.widths[position]).to_pylist()

    def frame(self, columns: Iterable[int], first_row: int = 0) -> pd.DataFrame:
        """Some columns as text, "" where a row is too short."""
        starts, widths = self.starts[first_row:], self.widths[first_row:]

        def column(number: int) -> pd.api.extensions.ExtensionArray:
            places = np.where(number < widths, starts + number, len(self.values) - 1)
            return pd.array(self.values.take(places), dtype="str")

        cells = {number: column(number) for number in columns}
        return pd.DataFrame(cells, index=self.lines[first_row:], copy=False)


def _data_lines(text: str) -> Iterator[Batch]:
    """Lines and their numbers, a batch at a time, so that a large file is not held many times over."""
    start, number = 0, 1
    while start < len(text):
        stop = text.find("\n", start + BATCH) + 1 or len(text)
        lines = pc.split_pattern(pa.array([text[start:stop]], pa.large_string()), "\n").flatten()
        kept = pc.invert(pc.match_substring_regex(lines, NO_DATA))
        yield lines.filter(kept), number + np.flatnonzero(kept)
        start, number = stop, number + len(lines) - 1


def _plain_rows(text: str, separator: str) -> Iterator[Batch]:
    for lines, numbers in _data_lines(text):
        if separator == " ":
            split = pc.ascii_split_whitespace if text.isascii() else pc.utf8_split_whitespace
            yield split(pc.utf8_trim_whitespace(lines)), numbers
        else:
            yield pc.split_pattern(lines, separator), numbers


def _has_quoted_cell(text: str, separator: str) -> bool:
    if '"' not in text:
        return False
    if text[0] != '"' and not any(f'{before}"' in text for before in (separator, " ", "\n")):
        return False
    opening = f'(^|{separator}) *"'
    return any(pc.any(pc.match_substring_regex(lines, opening)).as_py() for lines, _ in _data_lines(text))


def _quoted_rows(text: str, separator: str, path: Path | str) -> list[Batch] | None:
    """None where the quote marks are just part of the text, as in tab-separated descriptions."""
    numbers = np.concatenate([numbers for _, numbers in _data_lines(text)])
    source = (f"{line.strip(' ')}\n" for lines, _ in _data_lines(text) for line in lines.to_pylist())
    delimiter = "\t" if separator == WHOLE else separator
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    batches, rows, ends = [], [], [0]
    try:
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
            if len(rows) == QUOTED_BATCH or reader.line_num == len(numbers):
                batches.append((pa.array(rows, pa.list_(pa.large_string())), numbers[ends[:-1]]))
                rows, ends = [], ends[-1:]
    except csv.Error:
        if delimiter in ",;":
            message = "a quote mark is not closed. Mend the line, or save the table again."
            raise InputError(message, path, numbers[ends[-1]]) from None
        return None
    return batches


def sample_lines(text: str, number: int = 200) -> list[str]:
    """The first lines that hold data."""
    skipped = re.compile(NO_DATA)
    lines = (found[0] for found in re.finditer("[^\n]+", text))
    return list(islice(filterfalse(skipped.match, lines), number))


def find_separator(text: str) -> str:
    """Tab if most lines have one; otherwise the mark that cuts the most lines into equally many cells."""
    if declared := re.match(r'"?sep=([,;\t])"?\n', text):
        return declared[1]
    lines = [re.sub(r'"[^"]*"', "x", line) for line in sample_lines(text)]

    def regularity(mark: str) -> float:
        counts = [line.count(mark) for line in lines if mark in line]
        return np.bincount(counts).max() if 2 * len(counts) >= len(lines) > 0 else 0

    if regularity("\t"):
        return "\t"
    if regularity(best := max(";,", key=regularity)):
        return best
    spaced = sum(" " in line.strip() for line in lines)
    return " " if 2 * spaced > len(lines) else WHOLE
