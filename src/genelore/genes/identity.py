"""Which gene each row of a study's feature files is. What one file says of a gene's names serves all files."""

from collections.abc import Collection, Mapping

import pandas as pd

from genelore.genes.accounting import account_for_matches
from genelore.genes.isoforms import isoform_links
from genelore.genes.linking import linked, with_own_genes
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import (
    OR,
    SYMBOL,
    among,
    first_name,
    gene_level_name,
    spelt_identifiers,
    split_spellings,
)
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.genes.spelling import SEVERAL_NAMES, is_date, undecorated, without_isoform, without_taxon
from genelore.ledger import Ledger

# A file in which more of the genes have several names is one of isoforms or probes.
ISOFORM_SHARE = 0.05


def identify(
    files: Mapping[str, pd.Series],
    given: GeneMapper,
    ledgers: Mapping[str, Ledger],
    row_per_gene: Collection[str],
) -> tuple[dict[str, pd.DataFrame], GeneMapper]:
    """For the spellings of each file: `name key known distance`; and the mapper with all that they taught it.

    `known` marks the genes that the `given` mapper had. The key is missing only for a date.
    """
    mapper = given
    for name, spellings in files.items():
        if spellings.str.contains(OR, regex=False).any():
            mapper = linked(mapper, spelt_identifiers(spellings), ledgers[name])
    names = {name: undecorated(first_name(spellings)) for name, spellings in files.items()}
    mapper = _with_isoforms(mapper, names, ledgers)
    if not given.fixed:
        for name in row_per_gene:
            mapper = _with_case_twins(mapper, names[name])
            mapper = _with_namesakes(mapper, files[name], names[name])
    matches = {name: mapper.match(spellings) for name, spellings in files.items()}
    for name, found in matches.items():
        _account(name, found, given, mapper, ledgers[name])
    mapper, keys = _with_unknown_genes(mapper, pd.concat(names), pd.concat(matches)["gene"])
    rows = {}
    for name, spellings in files.items():
        columns = {
            "key": keys[name],
            "known": among(keys[name], given.genes),
            "distance": matches[name]["distance"],
        }
        rows[name] = pd.DataFrame({"name": _shown_names(spellings, keys[name]), **columns})
    return rows, mapper


def _with_isoforms(
    mapper: GeneMapper, names: Mapping[str, pd.Series], ledgers: Mapping[str, Ledger]
) -> GeneMapper:
    ids = {name: each.drop_duplicates().reset_index(drop=True) for name, each in names.items()}
    known = mapper.names["identifier"]
    if not mapper.fixed:
        links = isoform_links(mapper.listed_genes.to_series(index=None), [*ids.values()])
        if links is not None:
            mapper = linked(mapper, links, ledgers[next(iter(ids))])
    for name, own in ids.items():
        others = [known, *(each for other, each in ids.items() if other != name)]
        if (links := isoform_links(own, others)) is not None:
            mapper = linked(mapper, links, ledgers[name])
    return mapper


def _with_case_twins(mapper: GeneMapper, names: pd.Series) -> GeneMapper:
    """The fly's dl and Dl are two genes, as their two rows show, even if only one or neither is annotated."""
    names = names.drop_duplicates()
    twins = names[names.str.upper().duplicated(keep=False)]
    twins = twins[~among(twins, mapper.names["identifier"])]
    if twins.empty:
        return mapper
    return with_own_genes(mapper, twins, mapper.look_up(twins)["rank"].fillna(0).to_numpy(int))


def _with_namesakes(mapper: GeneMapper, spellings: pd.Series, names: pd.Series) -> GeneMapper:
    """An unannotated gene's name may be an annotated one's alias. A row for each shows that they are two."""
    matches = mapper.match(spellings)
    best_rank = matches["rank"].groupby(matches["gene"]).transform("min")
    is_outranked = matches["rank"] > best_rank.clip(lower=SYMBOL)
    return with_own_genes(mapper, names[is_outranked & ~among(names, mapper.genes)].drop_duplicates(), SYMBOL)


def _account(name: str, matches: pd.DataFrame, given: GeneMapper, mapper: GeneMapper, ledger: Ledger) -> None:
    matches = matches.drop_duplicates("spelling")
    is_new = matches["gene"].notna() & ~among(matches["gene"], given.genes)
    matches = matches.assign(gene=matches["gene"].mask(is_new), rank=matches["rank"].mask(is_new))
    account_for_matches(matches, mapper.approved_symbols, ledger)
    if given.genes.empty:  # Every id is unknown, which is no news.
        ledger.counts.pop("unknown ids", None)
    shared = matches["gene"].nunique()
    if hardly_overlap(shared, len(matches), len(given.genes)):
        raise overlap_error(
            f"the features {name!r}", shared, matches["spelling"], given.symbols(given.genes[:4])
        )


def _with_unknown_genes(
    mapper: GeneMapper, names: pd.Series, keys: pd.Series
) -> tuple[GeneMapper, pd.Series]:
    """An unknown name is a gene of its own, under its first spelling, unless it is another's isoform or lists it.

    One date can stand for two genes (MARCH1 and MARC1), so such rows get no key.
    """
    keys = keys.copy()
    is_derived = names.str.contains(SEVERAL_NAMES) | (without_isoform(names) != names)
    for chosen in (~is_derived, is_derived):
        unknown = names[keys.isna() & chosen]
        unknown = unknown[~is_date(unknown)]
        if chosen is is_derived and len(unknown):
            keys[unknown.index] = mapper.look_up(unknown)["gene"]
            unknown = unknown[keys[unknown.index].isna()]
        own_keys = unknown.groupby(unknown.str.upper()).transform("first")
        keys[unknown.index] = own_keys
        mapper = with_own_genes(mapper, own_keys.drop_duplicates())
    return mapper, keys


def _shown_names(spellings: pd.Series, keys: pd.Series) -> pd.Series:
    """As the user wrote them. In a file of isoforms, that is the gene's name, as one isoform's would mislead."""
    names = first_name(spellings)
    per_gene = names.groupby(keys).nunique()
    if (per_gene > 1).sum() > ISOFORM_SHARE * len(per_gene):
        whole = gene_level_name(split_spellings(spellings))
        is_isoform = (whole == names) & (keys.map(per_gene) > 1) & ~among(keys.str.upper(), names.str.upper())
        names = whole.mask(is_isoform, keys)
    return without_taxon(names)
