"""Groups of genes, such as families, that folds must keep together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from genelore.errors import InputError
from genelore.formats.clues import Clues
from genelore.formats.gene_columns import gene_columns, other_column
from genelore.formats.layouts import find_column
from genelore.formats.numbers import MISSING
from genelore.formats.tables import read_table
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.ledger import Ledger


def read_gene_groups(
    path: Path | str, genes: Sequence[str] | np.ndarray, ledger: Ledger, clues: Clues
) -> np.ndarray:
    """A group number for each of `genes` (keys). An unlisted gene is alone; one in two groups joins them."""
    table, mapper = read_table(path, "groups", ledger, clues), clues.genes()
    if table.cells.shape[1] < 2:
        raise InputError("has one column. Give a gene and its group on each row.", path)
    column = find_column(table.cells, ".*(group|family|cluster).*")
    with_genes = gene_columns(table, [column])
    ids = table.spellings(with_genes)
    column = column or other_column(table, with_genes, "group")
    table.note("group", [column])
    is_grouped = ~table.cells[column].str.lower().isin(MISSING)
    ids, names = ids[is_grouped], table.cells[column][is_grouped]
    places = pd.Index(genes, dtype="str").get_indexer(mapper.resolve(ids, ledger))
    found = places >= 0
    if not found.any() or hardly_overlap(found.sum(), len(ids), len(genes)):
        raise overlap_error(str(path), found.sum(), ids, mapper.symbols(genes[:4]))
    ledger.count("genes matched", len(np.unique(places[found])))
    groups, distinct = pd.factorize(names[found])
    size = len(genes) + len(distinct)
    links = sparse.csr_array((np.ones(len(groups)), (places[found], len(genes) + groups)), shape=(size, size))
    return connected_components(links, directed=False)[1][: len(genes)]
