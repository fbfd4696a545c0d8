"""Groups of genes, such as families, that folds must keep together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from genelore.errors import InputError
from genelore.formats.numbers import MISSING
from genelore.formats.tables import find_column, read_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.genes.spelling import own_key
from genelore.ledger import Ledger


def read_gene_groups(
    path: Path | str, genes: Sequence[str] | np.ndarray, mapper: GeneMapper, ledger: Ledger
) -> np.ndarray:
    """A group number for each of `genes` (keys). An unlisted gene is alone; one in two groups joins them."""
    table = read_table(path, ledger)
    if table.shape[1] < 2:
        raise InputError("has one column. Give a gene and its group on each row.", path)
    column = find_column(table, ".*(group|family|cluster).*") or table.columns[1]
    table = table[~table[column].str.lower().isin(MISSING)].reset_index(drop=True)
    ids = table.drop(columns=[column]).iloc[:, 0]
    keys = pd.Series(mapper.resolve(ids, ledger), dtype="str").fillna(own_key(ids))
    places = pd.Index(genes, dtype="str").get_indexer(keys)
    found = places >= 0
    if not found.any() or hardly_overlap(found.sum(), len(ids), len(genes)):
        raise overlap_error(str(path), found.sum(), ids, mapper.symbols(genes[:4]))
    ledger.count("genes matched", len(np.unique(places[found])))
    groups, names = pd.factorize(table[column][found])
    size = len(genes) + len(names)
    links = sparse.csr_array((np.ones(len(groups)), (places[found], len(genes) + groups)), shape=(size, size))
    return connected_components(links, directed=False)[1][: len(genes)]
