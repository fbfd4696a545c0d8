"""Which gene has which protein domain."""

from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.gene_columns import gene_columns, other_column
from genelore.formats.grids import read_sheet
from genelore.formats.layouts import find_column
from genelore.formats.namespaces import LIST_MARK
from genelore.formats.numbers import MISSING
from genelore.formats.tables import Column, Table, parse_table
from genelore.formats.text import first_match
from genelore.ledger import Ledger

FAMILIES = (r"\bPF[0-9]{5}\b", r"\bIPR[0-9]{6}\b")
INTERPROSCAN_NAMES: dict[Column, str] = {"signature": "name", "interpro": "interproname"}
DOMAIN_NAMES = ".*(domain|pfam|famil).*"


def read_domains(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """`gene domain`; the domain is missing on the row of a gene that is listed with none.

    Pfam's proteome files also give each domain's `name type clan`, and InterProScan its `name`.
    """
    text = read_sheet(path, ledger, clues)
    table = parse_table(text, path, "domains", ledger, clues)
    if table.cells.shape[1] < 2:
        raise InputError("has one column. Give a gene and its domains on each row.", path)
    if release := first_match(r"^#Pfam-A regions from Pfam version (\S+)", text):
        ledger.facts["release"] = release
    column, family = _accession_column(table)
    if column is None:
        column = table.column("domain") or find_column(table.cells, DOMAIN_NAMES)
    with_genes = gene_columns(table, [column])
    genes = table.spellings(with_genes)
    if column is None:
        column = other_column(table, with_genes, "domain")
    table.note("domain", [column])
    ledger.count("rows without a gene dropped", (genes == "").sum())
    rows = pd.DataFrame({"gene": genes, "domain": table.cells[column]})
    described = {role: table.column(f"domain {role}") for role in ("name", "type", "clan")}
    if all(described.values()):
        rows = rows.assign(**{role: table.cells[own] for role, own in described.items()})
    elif table.layout.name == "InterProScan" and INTERPROSCAN_NAMES.get(column) in table.cells:
        rows["name"] = table.cells[INTERPROSCAN_NAMES[column]].replace("-", "")
    rows = rows[genes != ""].drop_duplicates()
    lists = rows["domain"].str.findall(family) if family else rows["domain"].str.split(LIST_MARK, regex=True)
    rows = rows.assign(domain=lists).explode("domain").astype("str")
    rows["domain"] = rows["domain"].mask(rows["domain"].str.lower().isin(MISSING))
    rows["domain"] = table.layout.without_suffix(rows["domain"])
    if rows["domain"].isna().all():
        raise InputError("names no domain. Give a gene and its domains, such as PF00069, on each row.", path)
    return rows.drop_duplicates()


def _accession_column(table: Table) -> tuple[Column | None, str | None]:
    """The column with the most Pfam accessions, or else InterPro's, and their pattern."""
    own = table.column("domain")
    cells = table.cells[[own]] if own else table.cells
    for family in FAMILIES:
        counts = {column: cells[column].head(5000).str.contains(family).sum() for column in cells}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__), family
    return None, None
