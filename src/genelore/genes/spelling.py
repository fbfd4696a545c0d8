"""The ways in which one identifier gets written, and damaged."""

import re

import pandas as pd

TAXON_PREFIX = r"^[0-9]{3,7}\.([A-Za-z].)"
DATABASES = (
    "NCBI_?Gene|GeneID|Entrez|UniProt(KB)?|SGD|FB|FlyBase|WB|WormBase|TAIR|ZFIN|PomBase|Ensembl|RefSeq|gene"
)
DECORATIONS = {
    "^[ '>]+|[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{REPLACEMENT CHARACTER}]": "",
    r"^(?:sp|tr)\|([^|]+)(?:\|.*)?$": r"\1",  # a UniProt FASTA header
    rf"(?i)^(?:{DATABASES}):\s*": "",
    r"^(MGI|HGNC):(MGI|HGNC):": r"\1:",
    TAXON_PREFIX: r"\1",
    r"^([0-9]+)[.,]0+$": r"\1",  # an Entrez id saved as a float
    r"(?i)^(ENS[A-Z]*[0-9]{11}|[NXWY][MPR]_[0-9]+)\.[0-9]+$": r"\1",  # a version
}
# AT1G01010.1 and P04637-2 are isoforms, but the worm's F56A3.1 and NKX2-5 are genes.
ISOFORM = r"^(.*[0-9]{5})(?:\.[0-9]+)+$|^([A-Z][0-9][A-Z0-9]{3}[0-9])-[0-9]+$"

MONTHS = {
    **{"jan": [], "feb": ["FEB"], "mar": ["MARCH", "MARC"], "apr": ["APR"], "may": [], "jun": ["JUN"]},
    **{"jul": [], "aug": [], "sep": ["SEPT", "SEP"], "oct": ["OCT"], "nov": ["NOV"], "dec": ["DEC"]},
}
MONTH = "|".join(MONTHS)
DATES = [
    re.compile(rf"(?P<day>\d\d?)[-/. ]+(?P<month>{MONTH})[a-z]*([-/ ]\d+)?", re.IGNORECASE),
    re.compile(rf"(?P<month>{MONTH})-(?P<day>\d\d)", re.IGNORECASE),
    re.compile(r"\d{4}-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)([ T]00:00:00)?"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])/(?P<day>\d\d?)/\d{2,4}"),
]


def undecorated(ids: pd.Series) -> pd.Series:
    """Without spaces, prefixes and versions, but in the same letter case."""
    ids = ids.str.strip()
    for pattern, kept in DECORATIONS.items():
        ids = ids.str.replace(pattern, kept, regex=True)
    return ids


def own_key(ids: pd.Series) -> pd.Series:
    """The key of a gene that the mapper does not know."""
    return undecorated(ids).str.upper()


def without_taxon(ids: pd.Series) -> pd.Series:
    return ids.str.replace(TAXON_PREFIX, r"\1", regex=True)


def without_isoform(ids: pd.Series) -> pd.Series:
    return ids.str.replace(ISOFORM, r"\1\2", regex=True)


def symbols_behind_date(text: str) -> list[str] | None:
    """The symbols that a spreadsheet turns into this date; None if it is no date."""
    found = next(filter(None, (date.fullmatch(text) for date in DATES)), None)
    if found is None:
        return None
    month = found["month"].lower()
    stems = list(MONTHS.values())[int(month) - 1] if month.isdigit() else MONTHS[month]
    return [f"{stem}{int(found['day'])}" for stem in stems]
