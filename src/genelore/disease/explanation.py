"""Why a linear model scores a gene as it does: each piece of evidence adds its value times its weight."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.disease.design import DesignMatrix

SHOWN = 3
LEAST_GAIN = 0.005
GENES_AT_ONCE = 256
KINDS = {"terms": "terms", "domains": "domains", "partners": "network"}


def reasons(matrix: DesignMatrix, weights: np.ndarray, columns: pd.DataFrame) -> pd.DataFrame:
    """The `terms`, `domains`, `partners` and `numbers` that add most to each gene's score, with the gain."""
    width, table = matrix.sparse.shape[1], {}
    gains = sparse.csc_array(matrix.sparse * weights[:width])
    for heading, kind in KINDS.items():
        chosen = np.flatnonzero(columns["kind"][:width] == kind)
        table[heading] = _largest(gains[:, chosen].tocoo(), columns["name"].to_numpy(object)[chosen])
    # A table's columns move together, so one of them alone says little: they are summed by source.
    codes, sources = pd.factorize(columns["source"][width:])
    by_source = (matrix.dense * weights[width:]) @ (codes[:, None] == np.arange(len(sources)))
    table["numbers"] = _largest(sparse.coo_array(by_source), sources.to_numpy(object))
    return pd.DataFrame(table)


def main_sources(
    matrix: DesignMatrix, average: np.ndarray, weights: np.ndarray, columns: pd.DataFrame
) -> list[str]:
    """The sources that lift each gene most above the `average` gene, each summed over all of its columns.

    A source of many terms gains a little from each, so only these sums say which evidence a score rests on.
    """
    codes, sources = pd.factorize(columns["source"])
    weights_by_source = weights[:, None] * (codes[:, None] == np.arange(len(sources)))
    gains = matrix @ weights_by_source - average @ weights_by_source
    return _largest(sparse.coo_array(gains), sources.to_numpy(object))


def nearest_known(matrix: DesignMatrix, known: DesignMatrix, names: np.ndarray) -> list[str]:
    """The known genes whose evidence, as the model sees it, is closest to each gene's by cosine."""
    lengths = np.sqrt(known.sparse.power(2).sum(axis=1) + np.square(known.dense).sum(axis=1))
    best_of_chunks, closeness_of_chunks = [], []
    for chunk in chunks(len(names), GENES_AT_ONCE):
        places = np.arange(len(names))[chunk]
        unit_columns = known[places].weighted_sums(np.diag(1 / np.maximum(lengths[places], 1e-9)))
        closeness = matrix @ unit_columns
        best = np.argsort(-closeness, axis=1)[:, :SHOWN]
        best_of_chunks.append(places[best])
        closeness_of_chunks.append(np.take_along_axis(closeness, best, axis=1))
    order = np.argsort(-np.hstack(closeness_of_chunks), axis=1)[:, :SHOWN]
    nearest = np.take_along_axis(np.hstack(best_of_chunks), order, axis=1)
    return ["; ".join(genes) for genes in names[nearest]]


def _largest(gains: sparse.coo_array, names: np.ndarray) -> list[str]:
    kept = gains.data >= LEAST_GAIN
    cells = pd.DataFrame({"gene": gains.row[kept], "column": gains.col[kept], "gain": gains.data[kept]})
    cells = cells.sort_values("gain", ascending=False, kind="stable").groupby("gene").head(SHOWN)
    listed: list[list[str]] = [[] for _ in range(gains.shape[0])]
    for gene, column, gain in cells.itertuples(index=False):
        listed[gene].append(f"{names[column]} +{gain:.2f}")
    return ["; ".join(parts) for parts in listed]
