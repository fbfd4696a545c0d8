"""Text becomes a grid of cells, indexed by line number."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genelore.errors import InputError
from genelore.formats.limits import check_size

COMMENT = r'^"?(!|```|#($|[^N]|N[^/]))'  # but not a spreadsheet's #N/A
BLANK = r'^[\s,;"]*$'
WHOLE = "\n"  # the separator of a file with one column


class Cells:
    """The rows of a file that are neither blank nor comments. Rows may differ in length."""

    def __init__(self, text: str, path: Path | str, separator: str, quotes: bool = True) -> None:
        check_size(text.count("\n"), "lines", path)
        check_size(text.count(separator), "cells", path)
        self.path = path
        lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
        skipped = pc.match_substring_regex(lines, f"{COMMENT}|{BLANK}").to_numpy(zero_copy_only=False)
        self.lines = np.flatnonzero(~skipped) + 1
        if not len(self.lines):
            raise InputError("has comments but no data. It may be cut off: fetch it again.", path)
        lines = lines.filter(~skipped)
        quoted = (
            quotes and '"' in text and pc.any(pc.match_substring_regex(lines, f'(^|{separator}) *"')).as_py()
        )
        rows = self._split_quoted(lines, separator) if quoted else None
        if rows is None and separator == " ":
            rows = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines))
        elif rows is None:
            rows = pc.split_pattern(lines, separator)
        self.values = rows.values
        self.starts = rows.offsets.to_numpy()[:-1]
        self.widths = np.diff(rows.offsets.to_numpy())
        check_size(self.widths.max(), "columns", path)
        check_size(int(self.widths.max()) * len(self.lines), "cells", path)

    def _split_quoted(self, lines: pa.Array, separator: str) -> pa.Array | None:
        """None where the quote marks are just part of the text, as in tab-separated descriptions."""
        delimiter = "\t" if separator == WHOLE else separator
        source = (f"{line.strip(' ')}\n" for line in lines.to_pylist())
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        rows, ends = [], [0]
        try:
            for row in reader:
                rows.append(row)
                ends.append(reader.line_num)
        except csv.Error:
            if delimiter in ",;":
                message = "a quote mark is not closed. Mend the line, or save the table again."
                raise InputError(message, self.path, self.lines[ends[-1]]) from None
            return None
        self.lines = self.lines[ends[:-1]]
        return pa.array(rows, pa.list_(pa.large_string()))

    def row(self, position: int) -> list[str]:
        cells = self.values.slice(self.starts[position], self.widths[position])
        return [cell.strip() for cell in cells.to_pylist()]

    def frame(self, columns: Iterable[int], first_row: int = 0) -> pd.DataFrame:
        """Some columns as trimmed text, "" where a row is too short."""
        starts, widths = self.starts[first_row:], self.widths[first_row:]

        def column(number: int) -> pd.api.extensions.ExtensionArray:
            cells = self.values.take(pa.array(starts + number, mask=widths <= number))
            return pd.array(pc.utf8_trim_whitespace(cells.fill_null("")), dtype="str")

        return pd.DataFrame({number: column(number) for number in columns}, index=self.lines[first_row:])


def sample_lines(text: str, number: int = 200) -> list[str]:
    """The first lines that hold data."""
    skipped = re.compile(f"{COMMENT}|{BLANK}")
    lines = []
    for line in io.StringIO(text[:4_000_000]):
        if not skipped.match(line):
            lines.append(line.rstrip("\n"))
        if len(lines) == number:
            break
    return lines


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
