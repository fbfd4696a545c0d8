"""The evidence of several files, brought onto one list of genes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.features.evidence import Block, Evidence
from genelore.features.networks import network_block, undirected
from genelore.genes.identity import identify
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger


def assemble_evidence(
    sources: dict[str, Evidence],
    mapper: GeneMapper,
    ledgers: dict[str, Ledger],
    genes: Sequence[str] | np.ndarray | None = None,
) -> tuple[Evidence, np.ndarray, GeneMapper]:
    """The evidence, with blocks named `source` or `source.suffix`; each gene's key; and a mapper that knows them.

    Without `genes` (keys), every gene of any source is kept, under its name in the first source that has it.
    """
    spellings = {name: pd.Series(source.genes, dtype="str") for name, source in sources.items()}
    row_per_gene = [name for name, source in sources.items() if not source.of_kind("network", "domains")]
    rows, mapper = identify(spellings, mapper, ledgers, row_per_gene)
    if genes is None:
        listed = pd.concat(rows.values()).dropna(subset="key").drop_duplicates("key")
        keys, names = pd.Index(listed["key"]), _unique_names(listed)
    else:
        keys, names = pd.Index(genes, dtype="str"), np.asarray(genes, dtype=object)
    blocks, descriptions = {}, np.full(len(keys), "", dtype=object)
    for name, source in sources.items():
        places = _places(source, rows[name], keys, ledgers[name])
        for suffix, block in source.blocks.items():
            blocks[f"{name}.{suffix}" if suffix else name] = _moved(block, places, len(keys), ledgers[name])
        if source.descriptions is not None:
            adds_one = (places >= 0) & (source.descriptions != "") & (descriptions[places] == "")
            descriptions[places[adds_one]] = source.descriptions[adds_one]
    return Evidence.of(names, blocks, descriptions), keys.to_numpy(object), mapper


def _unique_names(listed: pd.DataFrame) -> np.ndarray:
    """Two genes may go by one name, in two files or through their other ids. The later takes its key."""
    return listed["name"].mask(listed["name"].duplicated(), listed["key"]).to_numpy(object)


def _places(source: Evidence, rows: pd.DataFrame, keys: pd.Index, ledger: Ledger) -> np.ndarray:
    """Where each of the source's rows goes, or -1."""
    places = keys.get_indexer(rows["key"])
    known = rows["known"].to_numpy()
    outside = known & (places < 0)
    ledger.count("known genes that are not in the study", outside.sum(), rows["name"][outside])
    if source.of_kind("table", "embeddings"):
        # An alias that leads to a gene with a row of its own most often names another gene.
        shortest = rows.groupby("key")["distance"].transform("min")
        beaten = (rows["distance"] > shortest).to_numpy() & (places >= 0)
        ledger.count(
            "rows dropped as another row names their gene better", beaten.sum(), rows["name"][beaten]
        )
        places[beaten] = -1
    repeated = pd.Series(places).duplicated().to_numpy() & (places >= 0)
    ledger.count("rows merged with another of the same gene", repeated.sum(), rows["name"][repeated])
    ledger.count("genes matched", (known & (places >= 0) & ~repeated).sum())
    return places


def _moved(block: Block, places: np.ndarray, size: int, ledger: Ledger) -> Block:
    """Rows of one gene are averaged in a table, and united in domains and networks."""
    if block.kind == "network":
        edges = sparse.triu(block.values, format="coo")
        first, second = places[edges.row], places[edges.col]
        inside = (first >= 0) & (second >= 0)
        ledger.count("edges to genes outside the study dropped", (~inside).sum())
        values = undirected(first[inside], second[inside], edges.data[inside], size, ledger)
        ledger.count("edges kept", values.nnz // 2)
        return network_block(values)
    kept = np.flatnonzero(places >= 0).astype(np.int32)
    ones = np.ones(len(kept), np.float32)
    gather = sparse.csr_array((ones, (places[kept].astype(np.int32), kept)), shape=(size, len(places)))
    if block.kind == "reference":
        values = sparse.diags_array(1 / np.maximum(gather.sum(axis=1), 1)).tocsr() @ gather @ block.values
    elif sparse.issparse(block.values):
        united = gather.astype(bool) @ block.values.astype(bool, copy=False)
        values = united.astype(block.values.dtype, copy=False)
    else:
        with np.errstate(invalid="ignore"):
            values = (gather @ np.nan_to_num(block.values)) / (gather @ ~np.isnan(block.values))
    return replace(block, values=values, present=gather @ block.present > 0)
