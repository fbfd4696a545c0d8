"""Which gene has which protein domain: Pfam's proteome files, BioMart, InterProScan and plain tables."""

from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.identifiers import column_rank, row_genes, spell
from genelore.formats.numbers import MISSING
from genelore.formats.tables import find_column, parse_table
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

FAMILIES = (r"\bPF[0-9]{5}\b", r"\bIPR[0-9]{6}\b")


def read_domains(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`gene domain`; the domain is missing on the row of a gene that is listed with none."""
    text = read_text(path)
    table = parse_table(text, path, ledger)
    if table.shape[1] < 2:
        raise InputError("has one column. Give a gene and its domains on each row.", path)
    if release := first_match(r"^#Pfam-A regions from Pfam version (\S+)", text):
        ledger.facts.update(format="Pfam proteome", release=release)
    column, domains = _find_domains(table)
    others = table.drop(columns=[column])
    named = [name for name in others if column_rank(name) is not None]
    genes = spell(*(others[name] for name in named)) if named else row_genes(others)[0]
    ledger.count("rows without a gene dropped", (genes == "").sum())
    rows = pd.DataFrame({"gene": genes, "domain": domains})[genes != ""].explode("domain").astype("str")
    rows["domain"] = rows["domain"].mask(rows["domain"].str.lower().isin(MISSING))
    if rows["domain"].isna().all():
        raise InputError("names no domain. Give a gene and its domains, such as PF00069, on each row.", path)
    return rows.drop_duplicates()


def _find_domains(table: pd.DataFrame) -> tuple[str, pd.Series]:
    """The column with Pfam or else InterPro accessions, or else with domains of any name; and its lists."""
    for family in FAMILIES:
        for name in table:
            if table[name].head(5000).str.contains(family).any():
                return name, table[name].str.findall(family)
    name = find_column(table, ".*(domain|pfam|famil).*") or table.columns[1]
    return name, table[name].str.split(r"\s*[;,|]\s*", regex=True)
