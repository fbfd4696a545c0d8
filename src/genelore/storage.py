"""Writing results: whole or not at all, and as arrays and JSON, so that loading runs no code."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from xopen import xopen

FORMULA_START = r"^(?=[=+@\t\r]|-.)"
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
    """Write a TSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    table = table.assign(**{name: _as_text(table[name]) for name in table})
    table.columns = pd.Index(_as_text(pd.Series(table.columns)))
    with atomic_path(path) as scratch, xopen(scratch, "w", threads=0, newline="") as file:
        table.to_csv(file, sep="\t", index=False, header=header, na_rep="NA", float_format=float_format)


def read_result(path: Path | str) -> pd.DataFrame:
    """Read a table that `write_table` wrote. Names stay text, even `NA` or `7157`."""
    missing = {name: ["NA"] for name in pd.read_csv(path, sep="\t", nrows=0) if name not in TEXT_COLUMNS}
    text = dict.fromkeys(TEXT_COLUMNS, str)
    return pd.read_csv(path, sep="\t", keep_default_na=False, na_values=missing, dtype=text)


def _as_text(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column
    values = pd.Series([value for value in column.unique() if isinstance(value, str)], dtype=object)
    formulas = values[values.str.contains(FORMULA_START)]
    return column.astype(object).replace({text: f"'{text}" for text in formulas}) if len(formulas) else column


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
