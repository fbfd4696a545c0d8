"""The tables that users get, as tab-separated text that is safe to open in a spreadsheet."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from genelore.chunks import chunks
from genelore.storage import atomic_path

FORMULA_START = r"[=+@\t\r]|-."
NEEDS_QUOTES = r'["\t\r\n]'
FLOATS = (float, np.floating)
ROWS_AT_ONCE = 200_000
GZIP_LEVEL = 3  # The higher levels take twice as long to save a few percent.
TEXT_COLUMNS = (
    *("case", "gene", "partner", "symbol", "term", "name", "method", "source", "detail", "note"),
    *("description", "supporting_genes", "reasons", "lacks"),
)


def write_table(table: pd.DataFrame, path: Path | str, float_format: str = "%.6g") -> None:
    with table_writer(path, float_format) as write:
        write(table)


@contextmanager
def table_writer(
    path: Path | str, float_format: str, header: bool = True
) -> Iterator[Callable[[pd.DataFrame], None]]:
    """Write a TSV, some rows at a time. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    with atomic_path(path) as scratch, xopen(scratch, "wb", GZIP_LEVEL, threads=0) as file:

        def write(table: pd.DataFrame) -> None:
            nonlocal header
            _write_rows(table, file, float_format, header)
            header = False

        yield write


def print_table(table: pd.DataFrame) -> None:
    """As `write_table`, to the standard output."""
    _write_rows(table, sys.stdout.buffer, "%.6g", header=True)


def _write_rows(table: pd.DataFrame, file: BinaryIO, float_format: str, header: bool) -> None:
    """Each distinct value is spelt once and Arrow joins the cells: on millions of rows, far quicker than `to_csv`."""
    if header:
        file.write("\t".join(_cells(table.columns, float_format).to_pylist()).encode() + b"\n")
    ends = ["\t"] * (table.shape[1] - 1) + ["\n"]
    columns = [_spelt(table.iloc[:, place], float_format, end) for place, end in enumerate(ends)]
    for rows in chunks(len(table), ROWS_AT_ONCE):
        lines = pc.binary_join_element_wise(*(texts.take(codes[rows]) for codes, texts in columns), "")
        file.write(pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer())


def _spelt(column: pd.Series, float_format: str, end: str) -> tuple[np.ndarray, pa.Array]:
    """Each row's place among the distinct values, and their texts."""
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    return codes, pc.binary_join_element_wise(_cells(distinct, float_format), end, "")


def _cells(values: pd.Index, float_format: str) -> pa.Array:
    if values.dtype == "str":
        return _guarded(pa.chunked_array(pa.array(values, pa.string())).combine_chunks()).fill_null("NA")
    listed = values.tolist()
    texts = [float_format % each if isinstance(each, FLOATS) else str(each) for each in listed]
    cells = pa.array(texts, pa.string(), mask=values.isna())
    if not pd.api.types.is_numeric_dtype(values):  # Text, perhaps among numbers.
        is_text = pa.array([isinstance(each, str) for each in listed], pa.bool_())
        cells = pc.if_else(is_text, _guarded(cells), cells)
    return cells.fill_null("NA")


def _guarded(texts: pa.Array) -> pa.Array:
    texts = pc.replace_substring_regex(texts, f"^({FORMULA_START})", r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(texts, NEEDS_QUOTES), quoted, texts)


def read_result(path: Path | str) -> pd.DataFrame:
    """Read a table that `write_table` wrote. Names stay text, even `NA` or `7157`."""
    missing = {name: ["NA"] for name in pd.read_csv(path, sep="\t", nrows=0) if name not in TEXT_COLUMNS}
    text = dict.fromkeys(TEXT_COLUMNS, str)
    return pd.read_csv(path, sep="\t", keep_default_na=False, na_values=missing, dtype=text)


def read_unguarded(path: Path) -> pd.DataFrame:
    table = read_result(path)
    return table.assign(**{name: unguarded(table[name]) for name in table.select_dtypes("str")})


def unguarded(names: Any) -> Any:
    """Text without the apostrophe that `write_table` puts before a formula."""
    return names.str.replace(f"^'({FORMULA_START})", r"\1", regex=True)
