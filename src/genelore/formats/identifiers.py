"""How readers hand over the names of genes.

A table of *identifiers* has the columns `gene`, `identifier` and `rank`. Where a row of a file names its gene
in several ways, its *spelling* is those names joined by tabs, the most trusted first.
"""

import re
from collections.abc import Iterable

import pandas as pd

from genelore.formats.numbers import is_numeric
from genelore.formats.tables import plain_name

ID, SYMBOL, PREVIOUS, ALIAS = range(4)
OR = "\t"

COLUMN_RANKS = {
    "(prev|previous|old)(gene)?(symbol|name)s?": PREVIOUS,
    "(gene)?(alias|aliase|synonym)(symbol)?s?|genenamessynonym": ALIAS,
    "(approved|official|hgnc|entrez|ncbi)?(gene)?symbols?|gene(name)?s?|"
    "(preferred|standard)name|genenamesprimary": SYMBOL,
    "(gene|protein|locus|ncbi|ncbigene|hgnc|sgd|mgi|stringprotein)(stable)?ids?|(entrez|ensembl|uniprot).*|"
    "ncbigeneformerly.*|refseq.*|(systematic|orf)(name|id)?|yorf|rownames|locustag|accession|entry|hgnc|omimid": ID,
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
    table = table[table["identifier"].notna() & ~table["identifier"].isin(["", "-"])]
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

    The first column leads, unless it plainly holds something else; columns named like ids or symbols follow.
    """
    first, *rest = table.columns
    columns = [name for name in rest if column_rank(name) in (ID, SYMBOL)]
    if column_rank(first) is not None or _may_name_genes(table[first]):
        columns = [first, *columns]
    columns = columns or [next((name for name in rest if not is_numeric(table[name])), first)]
    return spell(*(table[name] for name in columns)), columns


def numbers_the_rows(column: pd.Series) -> bool:
    head = column.head(20).tolist()
    return any(head == [str(start + row) for row in range(len(head))] for start in (0, 1))


def _may_name_genes(column: pd.Series) -> bool:
    """Entrez ids are whole numbers; measurements are not, and categories such as chromosomes repeat."""
    if numbers_the_rows(column) or column.nunique() < len(column) / 100:
        return False
    return not is_numeric(column) or column.str.fullmatch(r"[0-9]*([.,]0)?|NA|nan").all()
