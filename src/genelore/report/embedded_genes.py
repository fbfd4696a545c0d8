"""A study's genes as the page searches them (`assets/search.js`)."""

import numpy as np
import pandas as pd

from genelore.genes.directory import NOT_IN_STUDY, GeneDirectory, name_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import looked_up
from genelore.report.packing import Tree, by_gene, compact


def embedded_genes(genes: GeneDirectory) -> Tree:
    """A name that stands more surely for a gene outside the study must not lead to one inside it."""
    is_outside = genes.names["gene"] == NOT_IN_STUDY
    names, outside = genes.names[~is_outside], genes.names[is_outside]
    surest_outside = outside["rank"].groupby(outside["name"].str.upper()).min()
    is_beaten = looked_up(names["name"].str.upper(), surest_outside) < names["rank"]
    is_id = names["name"] == pd.array(genes.ids, dtype="str").take(names["gene"])
    is_symbol = names["name"] == pd.array(genes.symbols, dtype="str").take(names["gene"])
    others = names[~(is_beaten | is_id | is_symbol)]
    return {
        "genes": {"id": genes.ids, "symbol": genes.symbols, "description": genes.descriptions},
        "names": by_gene(others.assign(rank=compact(others["rank"])), len(genes)),
    }


def embedded_genome(genes: pd.DataFrame, mapper: GeneMapper) -> Tree:
    """`genes` is the genome's table. Studies that share it share all these pieces."""
    symbols = genes["gene"].to_numpy(object)
    directory = GeneDirectory(
        symbols, symbols, genes["name"].to_numpy(object), name_table(mapper, symbols, symbols)
    )
    data = embedded_genes(directory)
    data["genes"]["entrez_id"] = genes["entrez_id"]
    return data


def gene_positions(symbols: pd.Series, genes: pd.DataFrame) -> np.ndarray:
    """In the genome's table, which must have them all."""
    return compact(pd.Index(genes["gene"]).get_indexer(symbols))
