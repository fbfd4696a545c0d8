"""How readers hand over the names of genes.

A table of *identifiers* has the columns `gene`, `identifier` and `rank`. Where a row of a file names its gene
in several ways, its *spelling* is those names joined by tabs, the most trusted first.
"""

import re
from collections.abc import Iterable

import pandas as pd

from genelore.formats.tables import plain_name

ID, SYMBOL, PREVIOUS, ALIAS = range(4)
OR = "\t"

COLUMN_RANKS = {
    "(prev|previous|old)(gene)?(symbol|name)s?": PREVIOUS,
    "(gene)?(alias|aliase|synonym)(symbol)?s?|genenamessynonym": ALIAS,
    "(approved|official|hgnc|entrez|ncbi)?(gene)?symbols?|gene(name)?s?|(preferred|standard)name|genenamesprimary": SYMBOL,
    "(gene|protein|locus|ncbi|ncbigene|hgnc|sgd|mgi|stringprotein)(stable)?ids?|(entrez|ensembl|uniprot).*|"
    "ncbigeneformerly.*|refseq.*|(systematic|orf)(name|id)?|yorf|locustag|accession|entry|hgnc|omimid": ID,
}


def column_rank(name: object) -> int | None:
    """What kind of identifier a column of this name holds, if any."""
    ranks = (rank for pattern, rank in COLUMN_RANKS.items() if re.fullmatch(pattern, plain_name(name)))
    return next(ranks, None)


def identifiers(genes: pd.Series, names: Iterable[tuple[pd.Series, int]]) -> pd.DataFrame:
    """One row per name. Each series is aligned with `genes`, and may join several names by a bar."""
    parts = [pd.DataFrame({"gene": genes, "identifier": column, "rank": rank}) for column, rank in names]
    table = pd.concat(parts, ignore_index=True)
    table = table.assign(identifier=table["identifier"].str.split("|")).explode("identifier")
    table = table.assign(identifier=table["identifier"].astype("str").str.strip())
    table = table[table["identifier"].notna() & ~table["identifier"].isin(["", "-", "nan"])]
    return table.drop_duplicates(ignore_index=True)


def spell(first: pd.Series, *others: pd.Series) -> pd.Series:
    """Join a row's names of one gene, leaving out the empty ones."""
    for other in others:
        first = first + OR + other.mask(other.isin(["-", "nan", "NA"]), "")
    return first.str.replace(f"{OR}+", OR, regex=True).str.strip(OR) if others else first


def first_name(spellings: pd.Series) -> pd.Series:
    return spellings.str.replace(f"(?s){OR}.*", "", regex=True)


def other_names(spellings: pd.Series) -> pd.Series:
    return spellings.str.replace(f"^[^{OR}]*{OR}?", "", regex=True)


def row_genes(table: pd.DataFrame) -> tuple[pd.Series, list[str]]:
    """The spelling of each row's gene, and the columns that it comes from.

    The first column leads, unless it only numbers the rows; columns named like ids or symbols follow.
    """
    first = table.columns[0]
    named = [name for name in table.columns[1:] if column_rank(name) in (ID, SYMBOL)]
    start = int(table[first].iloc[0] == "1") if len(table) else 0
    counts = table[first].head(20).tolist() == [str(start + row) for row in range(min(20, len(table)))]
    if counts and column_rank(first) is None and table.shape[1] > 2:
        named = named or [table.columns[1]]
        return spell(*(table[name] for name in named)), [first, *named]
    return spell(*(table[name] for name in [first, *named])), [first, *named]
