"""Writing files whole or not at all, and objects as arrays and JSON, so that loading them runs no code."""

import json
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from xopen import xopen

from genelore.byte_planes import compress_planes, decompress_planes

LARGE_ARRAY_BYTES = 10_000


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


def write_lines(lines: Iterable[str], path: Path | str) -> None:
    with atomic_path(path) as scratch, xopen(scratch, "wt", encoding="utf-8", threads=0) as file:
        file.writelines(f"{line}\n" for line in lines)


def write_parquet(parts: Iterable[pd.DataFrame], path: Path | str) -> None:
    """Write a large table of numbers, holding only one of its parts at a time."""
    tables = (pa.Table.from_pandas(part, nthreads=1) for part in parts)
    table = next(tables)
    with pq.ParquetWriter(
        path, table.schema, compression="zstd", use_dictionary=False, write_statistics=False
    ) as file:
        file.write(table)
        for table in tables:
            file.write(table)


def save_arrays(tree: Any, path: Path | str) -> None:
    """Save nested dicts and lists of arrays, sparse matrices, tables and JSON values in one `.npz`."""

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if sparse.issparse(value):
            rows = sparse.csr_array(value)
            return {"__sparse__": [rows.data, rows.indices, rows.indptr, rows.shape]}
        if isinstance(value, pd.DataFrame):
            return {"__table__": {name: column.array for name, column in value.items()}}
        if isinstance(value, pd.Categorical):
            return {"__categories__": [value.codes, value.categories.to_numpy()]}
        if isinstance(value, pd.api.extensions.ExtensionArray):
            value = value.to_numpy()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"cannot save a {type(value).__name__}")
        if value.dtype.kind in "OU":
            return {"__text__": value.tolist()}
        return _add_array(archive, str(len(archive.filelist)), value)

    with atomic_path(path) as scratch, ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        text = json.dumps(tree, default=set_aside)
        _add_npy(archive, "tree", np.frombuffer(text.encode(), dtype=np.uint8))


def _add_array(archive: ZipFile, key: str, array: np.ndarray) -> dict[str, Any]:
    """Returns what stands for the array in the tree. A zip's own compression is too slow for a large one."""
    if array.nbytes < LARGE_ARRAY_BYTES:
        _add_npy(archive, key, array)
        return {"__array__": key}
    if array.ndim == 1 and array.dtype in (
        np.int32,
        np.int64,
    ):  # Mostly sorted indices, whose steps are small.
        return {"__steps__": _add_planes(archive, key, np.diff(array, prepend=array.dtype.type(0)))}
    if array.flags.fnc:  # Fortran order is kept, as a product's speed depends on it.
        return {"__transposed__": _add_planes(archive, key, array.T)}
    return _add_planes(archive, key, array)


def _add_planes(archive: ZipFile, key: str, array: np.ndarray) -> dict[str, Any]:
    names = [f"{key}.{plane}.zst" for plane in range(array.itemsize)]
    for name, data in zip(names, compress_planes(array), strict=True):
        archive.writestr(ZipInfo(name), data)
    return {"__planes__": [names, array.dtype.str, array.shape]}


def _add_npy(archive: ZipFile, key: str, array: np.ndarray) -> None:
    with archive.open(f"{key}.npy", "w", force_zip64=True) as file:
        np.save(file, array, allow_pickle=False)


def load_arrays(path: Path | str) -> Any:
    with np.load(path, allow_pickle=False) as arrays:

        def restore(node: dict[str, Any]) -> Any:
            if "__array__" in node:
                return arrays[node["__array__"]]
            if "__planes__" in node:
                names, dtype, shape = node["__planes__"]
                return decompress_planes([arrays.zip.read(name) for name in names], dtype, shape)
            if "__steps__" in node:
                steps = node["__steps__"]
                return steps.cumsum(out=steps)
            if "__transposed__" in node:
                return node["__transposed__"].T
            if "__text__" in node:
                return np.array(node["__text__"], dtype=object)
            if "__sparse__" in node:
                *parts, shape = node["__sparse__"]
                return sparse.csr_array(tuple(parts), shape=tuple(shape))
            if "__table__" in node:
                return pd.DataFrame(node["__table__"])
            if "__categories__" in node:
                return pd.Categorical.from_codes(*node["__categories__"])
            return node

        return json.loads(arrays["tree"].tobytes(), object_hook=restore)
