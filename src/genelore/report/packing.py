"""A study's data in the form that the page unpacks (`assets/data.js`): a tree of gzipped pieces."""

import base64
import gzip
import json
from typing import Any

import numpy as np
import pandas as pd

Tree = dict[str, Any]
COMPRESSION = 4


def packed(data: Any) -> Tree | str:
    """Dictionaries and tables branch, and all else becomes a piece. Unsigned numbers stay binary."""
    if isinstance(data, dict | pd.DataFrame):
        return {str(name): packed(branch) for name, branch in data.items()}
    if not isinstance(data, pd.Series | np.ndarray):
        return _piece("json", json.dumps(data).encode())
    if data.dtype.kind == "u":
        return _piece(data.dtype.name, np.asarray(data, data.dtype.newbyteorder("<")).tobytes())
    return _piece("json", pd.Series(data).to_json(orient="values").encode())


def numbered(tree: Tree | str, pieces: dict[str, int]) -> Tree | int:
    """The tree with numbers in place of its pieces, which join `pieces`. Equal ones, such as names, come once."""
    if isinstance(tree, str):
        return pieces.setdefault(tree, len(pieces))
    return {name: numbered(branch, pieces) for name, branch in tree.items()}


def compact(numbers: Any) -> np.ndarray:
    """Positions, counts or flags in as few bytes as they need."""
    numbers = np.asarray(numbers)
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


def by_gene(table: pd.DataFrame, genes: int) -> Tree:
    """A long table without its `gene` column, and where each gene's rows start. Genes are positions."""
    if not table["gene"].is_monotonic_increasing:
        table = table.sort_values("gene", kind="stable")
    starts = np.searchsorted(table["gene"], np.arange(genes + 1))
    return {"starts": compact(starts), "columns": table.drop(columns="gene")}


def _piece(kind: str, content: bytes) -> str:
    return f"{kind}:{base64.b64encode(gzip.compress(content, COMPRESSION, mtime=0)).decode()}"
