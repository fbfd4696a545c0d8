"""The kinds of gene name that a column can hold, and what a column's name says of them."""

import re
from functools import cache
from typing import NamedTuple

import pandas as pd

from genelore.genes.names import ALIAS, ID, OR, PREVIOUS, PRODUCT, SYMBOL

WHOLE_NUMBER = r"[0-9]+(?:[.,]0+)?"
EMPTY_CELLS = ("-", "N/A", "#N/A", "NaN", "<NA>", "NULL", "--", "---", ".")
# Genes are called so too, so these are gaps only if they recur where another column names the gene.
EMPTY_IF_REPEATED = ("NA", "nan")
LIST_MARK = r"\s*(?:[|;,]|///)\s*"


class Namespace(NamedTuple):
    kind: int
    usual_names: str = ""
    """The plain names of such columns, as a pattern."""
    prefix: str | None = None
    """What stands before a bare number of this namespace. None where numbers are not its ids."""


# The first whose usual names fit a column is taken.
NAMESPACES = {
    "previous": Namespace(PREVIOUS, "(prev|previous|old)(gene)?(symbol|name)s?"),
    "alias": Namespace(ALIAS, "(gene)?(alias|aliase|synonym)(symbol)?s?|genenamessynonym"),
    "symbol": Namespace(
        SYMBOL,
        "(approved|official|hgnc|hugo|entrez|ncbi|mgi|marker)?(gene)?symbols?|"
        "(external|associated)?genenames?|(preferred|standard)name|genenamesprimary",
    ),
    "hgnc": Namespace(ID, "(gene)?(id)?hgnc(gene)?(id|number|curie)?", "HGNC:"),
    "omim": Namespace(ID, "geneo?mim(id|number)?|o?mimgene.*|omimid", "MIM:"),
    "mgi": Namespace(ID, "mgi(gene|marker)?(accession)?(id)?", "MGI:"),
    "rgd": Namespace(ID, "(gene)?rgd(id)?", "RGD:"),
    "entrez": Namespace(ID, ".*entrez.*|ncbi(gene)?(ids?)?", ""),
    "product": Namespace(
        PRODUCT,
        "(ensembl|string|majority)?(protein|transcript|peptide|probe|probeset|isoform|mrna|tx)(stable)?"
        "((id|name|accession)s?)?(version)?|(uniprot|refseq|swissprot).*|entry|accession",
    ),
    "id": Namespace(
        ID,
        "(gene|locus|sgd)(stable)?ids?(version)?|genes?|ensembl(gene)?(id)?s?(version|grch3[78])?|"
        "(systematic|orf|locus)(name|id)?|yorf|locustag",
    ),
    "symbols": Namespace(SYMBOL),  # A gene's symbol, then its aliases.
}
# Columns of these names hold ids, but of what, only their cells can tell.
VAGUE_NAMES = "ids?|idref|identifier|name|rownames?|feature(id)?|query(name|id)?|seqid|targetid|trackingid"
# What R, pandas and people call the column of row names or row numbers.
INDEX_NAMES = r"|column\d+|x1?|index|level0|unnamed0|no|nr|row(number|id|no)?"


def plain_name(name: object) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub("[^a-z0-9]", "", str(name).lower())


@cache
def namespace_of(name: object) -> str | None:
    """The namespace that a column's name states, if any."""
    plain = plain_name(name)
    fitting = (key for key, space in NAMESPACES.items() if plain and re.fullmatch(space.usual_names, plain))
    return next(fitting, None)


def with_prefix(cells: pd.Series, namespace: str) -> pd.Series:
    """A bare number stands for an Entrez id everywhere else, so the numbers of other namespaces say theirs."""
    if prefix := NAMESPACES[namespace].prefix:
        return cells.str.replace(rf"(^|{OR})([0-9]+)(?:\.0+)?\b", rf"\1{prefix}\2", regex=True)
    return cells


def taxon_ids(cells: pd.Series) -> pd.Series:
    """The first number in cells such as taxon:9606 and taxid:9606(human)."""
    return cells.str.replace(r"^\D*(\d*).*", r"\1", regex=True)


def names_in(cells: pd.Series, namespace: str, is_alone: bool = True) -> list[tuple[pd.Series, int]]:
    """A column's cells as `genes.names.Names`. Of the lists in a cell, only those of one gene's names are split."""
    kind = NAMESPACES[namespace].kind
    gaps = cells.isin(EMPTY_CELLS)
    if not is_alone and (doubtful := cells.isin(EMPTY_IF_REPEATED)).sum() > 1:
        gaps |= doubtful
    if gaps.any():
        cells = cells.mask(gaps, "")
    if namespace == "symbols":
        cells = cells.str.replace(r"[,;\s]+", OR, regex=True)
        first = cells.str.replace(f"{OR}.*", "", regex=True)
        return [(first, SYMBOL), (cells.str.replace(f"^[^{OR}]*{OR}?", "", regex=True), ALIAS)]
    if kind >= PREVIOUS:
        cells = cells.str.replace(LIST_MARK, OR, regex=True)
    return [(with_prefix(cells, namespace), kind)]
