"""A list of edges becomes a symmetric matrix of genes by genes."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.ledger import Ledger


def network_evidence(edges: pd.DataFrame, path: Path | str, ledger: Ledger) -> Evidence:
    genes, first, second = _numbered(edges["first"], edges["second"])
    weights = edges["weight"].to_numpy(np.float32)
    ledger.count("rows with one gene and no edge", ((first < 0) | (second < 0)).sum())
    joined = (first >= 0) & (second >= 0)
    ledger.count("edges with a zero or missing weight dropped", (joined & ~(abs(weights) > 0)).sum())
    kept = joined & (abs(weights) > 0)
    ledger.count("negative weights taken by their size", (kept & (weights < 0)).sum())
    values = undirected(first[kept], second[kept], abs(weights[kept]), len(genes), ledger)
    if not values.nnz:
        raise InputError("has no edge between two different genes. Give two genes on each row.", path)
    return Evidence.of(genes, {"": network_block(values)})


def _numbered(first: pd.Series, second: pd.Series) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    """The genes at either end of the edges, and each end's place among them, or -1 where it is empty."""
    ends = [pd.factorize(end) for end in (first, second)]
    genes = ends[0][1].append(ends[1][1]).unique().drop("", errors="ignore")
    starts, stops = (genes.get_indexer(names).astype(np.int32)[codes] for codes, names in ends)
    return genes, starts, stops


def undirected(
    first: np.ndarray, second: np.ndarray, weights: np.ndarray, size: int, ledger: Ledger
) -> sparse.csr_array:
    """A symmetric matrix without loops, in which a pair that is listed again keeps its largest weight."""
    loops = first == second
    ledger.count("self-loops dropped", loops.sum())
    pairs = np.minimum(first, second).astype(np.int64) * size + np.maximum(first, second)
    codes, distinct = pd.factorize(pairs[~loops])
    ledger.count("repeated or reversed edges merged", len(codes) - len(distinct))
    largest = np.zeros(len(distinct), np.float32)
    np.maximum.at(largest, codes, weights[~loops])
    ends = [end.astype(np.int32) for end in np.divmod(distinct, max(size, 1))]
    upper = sparse.csr_array((largest, tuple(ends)), shape=(size, size))
    return upper + upper.T


def network_block(values: sparse.csr_array) -> Block:
    """A network says nothing of a gene without an edge."""
    return Block("network", values, np.array([], dtype=object), np.diff(values.indptr) > 0)
