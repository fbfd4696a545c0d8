"""The evidence of several files, brought onto one list of genes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.features.reading import network_block, undirected
from genelore.formats.identifiers import OR, first_name, other_names
from genelore.formats.networks import TAXON
from genelore.genes.mapper import GeneMapper
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.genes.spelling import own_key, symbols_behind_date, without_taxon
from genelore.ledger import Ledger


def assemble_evidence(
    sources: dict[str, Evidence],
    mapper: GeneMapper,
    ledgers: dict[str, Ledger],
    genes: Sequence[str] | np.ndarray | None = None,
) -> tuple[Evidence, np.ndarray]:
    """The evidence, with blocks named `source` or `source.suffix`, and the canonical key of each gene.

    Without `genes` (canonical keys), every gene of any source is kept, under its name in the first source
    that has it. A gene that the mapper does not know has its own id, in upper case, as its key.
    """
    rows = {name: _identify(name, source, mapper, ledgers[name]) for name, source in sources.items()}
    if genes is None:
        listed = pd.concat(rows.values()).dropna(subset="key").drop_duplicates("key")
        keys, names = pd.Index(listed["key"]), _unique_names(listed)
    else:
        keys, names = pd.Index(genes, dtype="str"), np.asarray(genes, dtype=object)
    blocks = {}
    for name, source in sources.items():
        places = _places(source, rows[name], keys, ledgers[name])
        for suffix, block in source.blocks.items():
            blocks[f"{name}.{suffix}" if suffix else name] = _moved(block, places, len(keys), ledgers[name])
    return Evidence.of(names, blocks), keys.to_numpy(object)


def _identify(name: str, source: Evidence, mapper: GeneMapper, ledger: Ledger) -> pd.DataFrame:
    """For each of a source's rows: its `name`, its `key`, whether the mapper knows it, and how directly."""
    spellings = _of_one_organism(pd.Series(source.genes, dtype="str"), mapper, ledger)
    found, distance = mapper.match(spellings, ledger)
    rows = pd.DataFrame({"name": without_taxon(first_name(spellings)), "distance": distance})
    rows["key"] = pd.Series(found, index=spellings.index, dtype="str")
    rows["known"] = rows["key"].notna()
    shared = rows["key"].nunique()
    if hardly_overlap(shared, spellings.nunique(), len(mapper.genes)):
        _check_orientation(name, source, mapper)
        raise overlap_error(f"the features {name!r}", shared, spellings, mapper.symbols(mapper.genes[:4]))
    # One date can stand for two genes (MARCH1 and MARC1), so such rows are left out.
    unknown = rows["name"][~rows["known"]]
    unknown = unknown[[symbols_behind_date(text) is None for text in unknown.tolist()]]
    rows["key"] = rows["key"].fillna(own_key(unknown))
    return rows.reindex(range(len(source.genes)))


def _of_one_organism(spellings: pd.Series, mapper: GeneMapper, ledger: Ledger) -> pd.Series:
    """Of a file such as BioGRID's, the genes of the study's taxon, or else of the taxon that matches best."""
    if not spellings.str.contains(OR + TAXON, regex=False).all():
        return spellings
    parts = spellings.str.rpartition(OR + TAXON)
    spellings, taxa, taxon = parts[0], parts[2], mapper.taxon
    if not (taxa == taxon).any():
        # Symbols are shared between organisms, so a row's own ids weigh more.
        own_ids = other_names(spellings)
        matched = pd.notna(mapper.resolve(own_ids, Ledger())) + 0.1 * pd.notna(
            mapper.resolve(spellings, Ledger())
        )
        taxon = pd.Series(matched + 1e-6).groupby(taxa).sum().idxmax()
    ledger.facts["taxon"] = taxon
    ledger.count("genes of other organisms dropped", (taxa != taxon).sum())
    return spellings[taxa == taxon]


def _check_orientation(name: str, source: Evidence, mapper: GeneMapper) -> None:
    for block in source.of_kind("table", "embeddings").values():
        columns = pd.Series(block.columns, dtype="str").str.replace(r"^log2\((.*) \+ 1\)$", r"\1", regex=True)
        if pd.notna(mapper.resolve(columns, Ledger())).mean() > 0.5:
            raise InputError(
                f"the features {name!r} have their genes in columns ({', '.join(columns[:3])}). "
                "Transpose the table, so that each gene has a row."
            )


def _unique_names(listed: pd.DataFrame) -> np.ndarray:
    """Two genes may go by one name, in two files or through their other ids. The later takes its key."""
    return listed["name"].mask(listed["name"].duplicated(), listed["key"]).to_numpy(object)


def _places(source: Evidence, rows: pd.DataFrame, keys: pd.Index, ledger: Ledger) -> np.ndarray:
    """Where each of the source's rows goes, or -1."""
    places = keys.get_indexer(rows["key"])
    known = rows["known"].eq(True).to_numpy()
    outside = known & (places < 0)
    ledger.count("known genes that are not in the study", outside.sum(), rows["name"][outside])
    if source.of_kind("table", "embeddings"):
        # An alias that leads to a gene with a row of its own most often names another gene.
        beaten = (rows["distance"] > rows.groupby("key")["distance"].transform("min")).to_numpy() & (
            places >= 0
        )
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
    if sparse.issparse(block.values):
        values = (gather.astype(bool) @ block.values.astype(bool, copy=False)).astype(
            block.values.dtype, copy=False
        )
    else:
        with np.errstate(invalid="ignore"):
            values = (gather @ np.nan_to_num(block.values)) / (gather @ ~np.isnan(block.values))
    return replace(block, values=values, present=gather @ block.present > 0)
