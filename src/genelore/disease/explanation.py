"""Why a linear model scores a gene as it does: each piece of evidence adds its value times its weight."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.disease.design import Rows

SHOWN = 3
LEAST_GAIN = 0.005
GENES_AT_ONCE = 256
KINDS = {"terms": "terms", "domains": "domains", "partners": "network"}


def reasons(rows: Rows, weights: np.ndarray, columns: pd.DataFrame) -> pd.DataFrame:
    """The `terms`, `domains`, `partners` and `numbers` that add most to each gene's score, with the gain."""
    width, table = rows.sparse.shape[1], {}
    gains = sparse.csc_array(rows.sparse * weights[:width])
    for heading, kind in KINDS.items():
        chosen = np.flatnonzero(columns["kind"][:width] == kind)
        table[heading] = _largest(gains[:, chosen].tocoo(), columns["name"].to_numpy(object)[chosen])
    # A table's columns move together, so one of them alone says little: they are summed by source.
    codes, sources = pd.factorize(columns["source"][width:])
    by_source = (rows.dense * weights[width:]) @ (codes[:, None] == np.arange(len(sources)))
    table["numbers"] = _largest(sparse.coo_array(by_source), sources.to_numpy(object))
    return pd.DataFrame(table)


def nearest_known(rows: Rows, known: Rows, names: np.ndarray) -> list[str]:
    """The known genes whose evidence, as the model sees it, is closest to each gene's by cosine."""
    lengths = np.sqrt(known.sparse.power(2).sum(axis=1) + np.square(known.dense).sum(axis=1))
    best, closeness = [], []
    for part in chunks(len(names), GENES_AT_ONCE):
        chunk = np.arange(len(names))[part]
        products = rows @ known[chunk].summed(np.diag(1 / np.maximum(lengths[chunk], 1e-9)))
        top = np.argsort(-products, axis=1)[:, :SHOWN]
        best.append(chunk[top])
        closeness.append(np.take_along_axis(products, top, axis=1))
    order = np.argsort(-np.hstack(closeness), axis=1)[:, :SHOWN]
    return ["; ".join(genes) for genes in names[np.take_along_axis(np.hstack(best), order, axis=1)]]


def _largest(gains: sparse.coo_array, names: np.ndarray) -> list[str]:
    kept = gains.data >= LEAST_GAIN
    cells = pd.DataFrame({"gene": gains.row[kept], "column": gains.col[kept], "gain": gains.data[kept]})
    cells = cells.sort_values("gain", ascending=False, kind="stable").groupby("gene").head(SHOWN)
    listed: list[list[str]] = [[] for _ in range(gains.shape[0])]
    for gene, column, gain in cells.itertuples(index=False):
        listed[gene].append(f"{names[column]} +{gain:.2f}")
    return ["; ".join(parts) for parts in listed]
