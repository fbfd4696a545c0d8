"""Learning which names belong to one gene, by one rule for annotated and unannotated genes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from genelore.genes.mapper import NAME_COLUMNS, GeneMapper, sole_claims, tidy
from genelore.genes.names import ALIAS, ID, PRODUCT, SYMBOL, among, looked_up, places_in
from genelore.genes.spelling import undecorated
from genelore.ledger import Ledger


def linked(mapper: GeneMapper, identifiers: pd.DataFrame, ledger: Ledger) -> GeneMapper:
    """Learn from an id map, or from a file whose rows name a gene in several ways.

    The identifiers under one `gene` are an *entry*. An entry that names several known genes shows them to be
    one. One that names a known gene lends it its other names. Any other becomes a gene of its own.
    """
    names = tidy(identifiers).rename(columns={"gene": "entry"})
    names[["gene", "known_rank"]] = mapper.look_up(names["identifier"])
    names["rank"] = names["kind"].clip(lower=ID)
    merged = _merged_keys(names, mapper)
    ledger.count("isoforms and other names joined into one gene", len(merged), merged.index + " -> " + merged)
    names["gene"] = looked_up(names["gene"], merged).fillna(names["gene"])
    known = mapper.names.assign(gene=looked_up(mapper.names["gene"], merged).fillna(mapper.names["gene"]))
    learnt = _learnt_names(names, mapper.genes)
    if merged.empty and learnt.empty:
        return mapper
    return replace(mapper, names=pd.concat([known, learnt], ignore_index=True).astype(NAME_COLUMNS))


def with_own_genes(mapper: GeneMapper, names: pd.Series, rank: int | np.ndarray = ALIAS) -> GeneMapper:
    """Make each of these undecorated names a gene of its own."""
    if names.empty:
        return mapper
    added = pd.DataFrame({"gene": names, "identifier": names, "rank": rank, "listed": False})
    return replace(mapper, names=pd.concat([mapper.names, added], ignore_index=True).astype(NAME_COLUMNS))


def _merged_keys(names: pd.DataFrame, mapper: GeneMapper) -> pd.Series:
    """By key, the key that takes its place: the earliest among the genes that one entry surely names."""
    claims = names[names["gene"].notna() & (np.maximum(names["rank"], names["known_rank"]) <= SYMBOL)]
    claims = claims.sort_values("kind", kind="stable").drop_duplicates(["entry", "gene"])
    # A name that several entries give, such as a histone's accession, says nothing of which gene is meant.
    claims = claims[~claims["gene"].duplicated(keep=False)]
    claims = claims[claims["entry"].duplicated(keep=False)]
    claims = claims[among(claims["entry"], _entries_of_one_gene(claims, names, mapper))]
    claims = claims.iloc[np.argsort(places_in(claims["gene"], mapper.genes))]
    keys = claims.groupby("entry")["gene"].transform("first").set_axis(pd.Index(claims["gene"]))
    return keys[keys != keys.index]


def _entries_of_one_gene(claims: pd.DataFrame, names: pd.DataFrame, mapper: GeneMapper) -> pd.Index:
    """Leave out the entries whose genes are shown to be distinct."""
    is_listed = among(claims["gene"], mapper.listed_genes)
    symbols = looked_up(claims["gene"], mapper.approved_symbols)
    symbols = symbols.mask(symbols == claims["gene"]).str.upper()
    has_id = among(claims["entry"], names["entry"][names["kind"] == ID])
    # Listed genes can only be isoforms. A bacterium's paralogs may share a symbol, so that alone is too little.
    may_be_isoform = (claims["kind"] == PRODUCT) & (has_id | symbols.isna()) & (not mapper.fixed)
    whole_genes = (is_listed & ~may_be_isoform).groupby(claims["entry"]).sum()
    return whole_genes.index[(whole_genes <= 1) & (symbols.groupby(claims["entry"]).nunique() <= 1)]


def _learnt_names(names: pd.DataFrame, known_genes: pd.Index) -> pd.DataFrame:
    anchors = {column: looked_up(names["entry"], values) for column, values in _anchors(names).items()}
    own_keys = undecorated(names["entry"])
    genes = anchors["gene"].fillna(own_keys.mask(among(own_keys, known_genes)))
    # An entry never takes an id or a symbol from a gene, but it may settle one that two genes share.
    is_firm = names["known_rank"] <= SYMBOL
    ranks = names["rank"].mask(is_firm & (names["rank"] <= SYMBOL), names["known_rank"] - 1)
    # What is learnt through an alias is no surer than that alias.
    ranks = ranks.mask(anchors["doubt"] > SYMBOL, np.maximum(names["rank"], anchors["doubt"]))
    learnt = pd.DataFrame({"gene": genes, "identifier": names["identifier"], "rank": ranks, "listed": False})
    return learnt[genes.notna() & ~(is_firm & names["gene"].notna())]


def _anchors(names: pd.DataFrame) -> pd.DataFrame:
    """The known gene of each entry: where its best names point, unless another entry's are better."""
    ranks = names[["rank", "known_rank"]]
    links = names[["entry", "gene"]].assign(rank=ranks.sum(axis=1), doubt=ranks.max(axis=1))
    # Two genes can share an alias, so one side must give the name as an id or a symbol.
    links = links[links["gene"].notna() & (ranks.min(axis=1) <= SYMBOL)]
    best = sole_claims(links, "entry").dropna()
    best = best[best["rank"] == best.groupby("gene")["rank"].transform("min")]
    doubts = links.sort_values("doubt").set_index("entry")["doubt"]
    return best.assign(doubt=looked_up(best.index.to_series(), doubts))
