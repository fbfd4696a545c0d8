"""Writing results: whole or not at all, and as arrays and JSON, so that loading runs no code."""

import json
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from xopen import xopen

FORMULA_START = re.compile(r"[=+@\t\r]|-.")
NEEDS_QUOTES = re.compile(r'["\t\r\n]')
ROWS_PER_CHUNK = 200_000
TEXT_COLUMNS = ("gene", "symbol", "term", "name", "method", "source", "detail", "note")


@contextmanager
def atomic_path(path: Path | str) -> Iterator[Path]:
    """Yield a scratch path, with the same ending, that replaces `path` once the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_table(
    table: pd.DataFrame, path: Path | str, float_format: str = "%.6g", header: bool = True
) -> None:
    """Write a TSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.

    Each distinct value is spelt once and Arrow joins the cells: on millions of rows, far quicker than `to_csv`.
    """
    columns = []
    for _, column in table.items():
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        columns.append(
            (
                codes.astype(np.int32),
                pa.array([_cell(value, float_format) for value in distinct], pa.string()),
            )
        )
    with atomic_path(path) as scratch, xopen(scratch, "wb", threads=0) as file:
        if header:
            file.write("\t".join(_cell(name, float_format) for name in table).encode() + b"\n")
        for start in range(0, len(table), ROWS_PER_CHUNK):
            cells = [texts.take(codes[start : start + ROWS_PER_CHUNK]) for codes, texts in columns]
            lines = pc.binary_join_element_wise(*cells, "\t").to_pylist()
            file.write("\n".join(lines).encode() + b"\n")


def _cell(value: Any, float_format: str) -> str:
    if not isinstance(value, str):
        return (
            "NA"
            if pd.isna(value)
            else float_format % value
            if isinstance(value, float | np.floating)
            else str(value)
        )
    text = f"'{value}" if FORMULA_START.match(value) else value
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text


def read_result(path: Path | str) -> pd.DataFrame:
    """Read a table that `write_table` wrote. Names stay text, even `NA` or `7157`."""
    missing = {name: ["NA"] for name in pd.read_csv(path, sep="\t", nrows=0) if name not in TEXT_COLUMNS}
    text = dict.fromkeys(TEXT_COLUMNS, str)
    return pd.read_csv(path, sep="\t", keep_default_na=False, na_values=missing, dtype=text)


def save_arrays(tree: Any, path: Path | str) -> None:
    """Save nested dicts and lists of arrays, sparse matrices and JSON values in one `.npz`."""
    arrays: dict[str, Any] = {}

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if sparse.issparse(value):
            rows = sparse.csr_array(value)
            return {"__sparse__": [rows.data, rows.indices, rows.indptr, rows.shape]}
        if not isinstance(value, np.ndarray):
            raise TypeError(f"cannot save a {type(value).__name__}")
        if value.dtype.kind in "OU":
            return {"__text__": value.tolist()}
        key = str(len(arrays))
        arrays[key] = value
        return {"__array__": key}

    arrays["tree"] = np.frombuffer(json.dumps(tree, default=set_aside).encode(), dtype=np.uint8)
    with atomic_path(path) as scratch, scratch.open("wb") as file:
        np.savez(file, **arrays)


def load_arrays(path: Path | str) -> Any:
    with np.load(path, allow_pickle=False) as arrays:

        def restore(node: dict[str, Any]) -> Any:
            if "__array__" in node:
                return arrays[node["__array__"]]
            if "__text__" in node:
                return np.array(node["__text__"], dtype=object)
            if "__sparse__" in node:
                *parts, shape = node["__sparse__"]
                return sparse.csr_array(tuple(parts), shape=tuple(shape))
            return node

        return json.loads(arrays["tree"].tobytes(), object_hook=restore)
