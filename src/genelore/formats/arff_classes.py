"""The class attribute of a hierarchical ARFF file: `parent/child` edges of a graph, or paths in a tree."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from genelore.errors import InputError
from genelore.formats.limits import check_size

NO_CLASS = ("root", "?", "")
GO_ROOTS = {"0008150": "process", "0003674": "function", "0005575": "component"}
DEEPEST_PATH = 100


def read_classes(
    entries: list[str], cells: pd.Series, path: Path | str
) -> tuple[pd.DataFrame, pd.DataFrame, sparse.csr_array]:
    """The terms (`term aspect`), the edges (`child parent`) and each row's labels."""
    listed = cells.reset_index(drop=True).str.split("@").explode().astype("str").str.strip()
    listed = listed[~listed.isin(NO_CLASS)]
    is_graph = (
        entries and all(entry.count("/") == 1 for entry in entries) and not listed.str.contains("/").any()
    )
    if is_graph:
        pairs = [(entry.split("/")[0].strip(), entry.split("/")[1].strip()) for entry in entries]
    else:
        pairs = [pair for entry in entries or sorted(listed.unique()) for pair in _steps(entry, path)]
    names = pd.Index(list(dict.fromkeys(name for pair in pairs for name in pair if name not in NO_CLASS)))
    if names.empty:
        raise InputError("declares no class. List the hierarchy after `hierarchical`.", path)
    check_size(len(names), "terms", path)
    edges = pd.DataFrame(pairs, columns=["parent", "child"])[["child", "parent"]]
    edges = edges[~edges.isin(NO_CLASS).any(axis=1)].drop_duplicates(ignore_index=True)
    columns = names.get_indexer(listed)
    if len(unknown := listed[columns < 0]):
        message = (
            f"the class {unknown.iloc[0][:40]!r} is not in the hierarchy. If it is cut off, fetch it again."
        )
        raise InputError(message, path, cells.index[unknown.index[0]])
    labels = sparse.csr_array(
        (np.ones(len(listed), bool), (listed.index, columns)), shape=(len(cells), len(names))
    )
    return pd.DataFrame({"term": names, "aspect": _aspects(names, edges)}), edges, labels


def _steps(entry: str, path: Path | str) -> list[tuple[str, str]]:
    """01/02/03 is a child of 01/02, which is a child of 01."""
    parts = entry.split("/")
    if len(parts) > DEEPEST_PATH:
        raise InputError(f"has a class more than {DEEPEST_PATH} levels deep. Mend the hierarchy.", path)
    return [("/".join(parts[:depth]), "/".join(parts[: depth + 1])) for depth in range(len(parts))]


def _aspects(names: pd.Index, edges: pd.DataFrame) -> np.ndarray:
    ends = names.get_indexer(edges["parent"]), names.get_indexer(edges["child"])
    children = sparse.csr_array((np.ones(len(edges)), ends), shape=(len(names),) * 2)
    aspects = np.full(len(names), "", dtype=object)
    for number, aspect in GO_ROOTS.items():
        for root in np.flatnonzero(names.str.fullmatch(f"(root/)?GO[:_]?{number}")):
            aspects[breadth_first_order(children, root, return_predecessors=False)] = aspect
    return aspects
