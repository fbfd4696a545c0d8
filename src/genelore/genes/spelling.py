"""The ways in which one identifier gets written, and damaged."""

import re

import pandas as pd

TAXON_PREFIX = r"^[0-9]{3,7}\.([A-Za-z].)"
DATABASES = (
    "NCBI_?Gene|GeneID|Entrez( gene/locuslink)?|UniProt(KB)?(/Swiss-Prot|/TrEMBL)?|SGD|FB|FlyBase|WB|WormBase|"
    "TAIR|AGI_LocusCode|ZFIN|PomBase|Ensembl|RefSeq|gene"
)
DECORATIONS = {
    r"^\[?'(.*)'\]?$": r"\1",  # pasted from a program
    "^[ '>]+|[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{REPLACEMENT CHARACTER}]": "",
    r"^(?:sp|tr)\|([^|]+)(?:\|.*)?$": r"\1",  # a UniProt FASTA header
    rf"(?i)^(?:{DATABASES}):\s*": "",
    r"^(MGI|HGNC):(MGI|HGNC):": r"\1:",
    r"^OMIM:": "MIM:",
    TAXON_PREFIX: r"\1",
    r"^([0-9]+)[.,]0+$": r"\1",  # an Entrez id saved as a float
    r"(?i)^(ENS[A-Z]*[0-9]{11}|[NXWY][MPR]_[0-9]+)\.[0-9]+$": r"\1",  # a version
}
MAY_BE_DECORATED = "[^-_A-Za-z0-9]"
# AT1G01010.1 and P04637-2 are isoforms, but the worm's F56A3.1 and NKX2-5 are genes.
ISOFORM = r"^(.*[0-9]{5})(?:\.[0-9]+)+$|^([A-Z][0-9][A-Z0-9]{3}[0-9])-[0-9]+$"
# A probe of two genes, a group of proteins, or a symbol with its id.
SEVERAL_NAMES = r"\s*(?:[|;,]|///|\s\()\s*"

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
    decorated = ids.str.contains(MAY_BE_DECORATED).to_numpy()
    plain = ids[decorated]
    for pattern, kept in DECORATIONS.items():
        plain = plain.str.replace(pattern, kept, regex=True)
    ids[decorated] = plain.array
    return ids


def without_taxon(ids: pd.Series) -> pd.Series:
    return ids.str.replace(TAXON_PREFIX, r"\1", regex=True)


def without_isoform(ids: pd.Series) -> pd.Series:
    return ids.str.replace(ISOFORM, r"\1\2", regex=True)


def is_date(ids: pd.Series) -> pd.Series:
    return ids.str.fullmatch("|".join(re.sub(r"\?P<\w+>", "", date.pattern) for date in DATES), case=False)


def symbols_behind_date(text: str) -> list[str]:
    """The symbols that a spreadsheet turns into this date."""
    found = next(filter(None, (date.fullmatch(text) for date in DATES)))
    month = found["month"].lower()
    stems = list(MONTHS.values())[int(month) - 1] if month.isdigit() else MONTHS[month]
    return [f"{stem}{int(found['day'])}" for stem in stems]
