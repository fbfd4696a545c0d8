"""Which gene has which term: GAF, gene2go, InterProScan, eggNOG, GenBank and plain tables."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats import genbank
from genelore.formats.cells import Cells, sample_lines
from genelore.formats.identifiers import ALIAS, ID, SYMBOL, column_rank, identifiers
from genelore.formats.limits import check_size
from genelore.formats.tables import find_column, parse_table
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

TERM = r"\b(?:GO|HP)[:_]?[0-9]{7}\b"
NOT = r"(?i)(?:^|[|\s])NOT(?:$|[|\s_])"
GAF_ROW = re.compile(r"([^\t]*\t){4}\s*\w+:\d+\s*\t[^\t]*\t\s*[A-Za-z]{2,3}\s*\t")
GAF_COLUMNS = {
    **{0: "database", 1: "gene", 2: "symbol", 3: "qualifier", 4: "term", 6: "evidence"},
    **{10: "synonyms", 12: "taxon", 16: "product"},
}


@dataclass(frozen=True)
class Annotations:
    """`rows` has `gene term evidence negated`; evidence is "" where the file gives none.

    `identifiers` is described in `formats.identifiers`. `taxon` is "" unless the file states just one.
    """

    rows: pd.DataFrame
    identifiers: pd.DataFrame
    taxon: str = ""


def read_annotations(path: Path | str, ledger: Ledger) -> Annotations:
    text = read_text(path, genbank.ENDINGS)
    if genbank.is_genbank(text):
        annotations = _from_genbank(genbank.parse_genbank(text, path), ledger)
    elif first_match(r"^!\s*(gp[ai]d?)-version", text):
        raise InputError("is a GPAD or GPI file. Use the GAF file that is published beside it.", path)
    elif first_match(r"^!\s*(gaf)-version", text) or any(map(GAF_ROW.match, sample_lines(text, 3))):
        annotations = _from_gaf(text, path, ledger)
    else:
        annotations = _from_table(parse_table(text, path, ledger), ledger)
    if annotations.rows.empty:
        raise InputError("has no gene with a term such as GO:0006412. Give a GAF or a gene/term table.", path)
    check_size(annotations.rows["gene"].nunique(), "genes", path)
    return annotations


def _from_gaf(text: str, path: Path | str, ledger: Ledger) -> Annotations:
    cells = Cells(text, path, "\t", quotes=False)
    if (short := cells.widths < 15).any():
        message = (
            f"has {cells.widths[short][0]} columns, not a GAF's 15 to 17. If it is cut off, fetch it again."
        )
        raise InputError(message, path, cells.lines[short][0])
    gaf = cells.frame(GAF_COLUMNS).rename(columns=GAF_COLUMNS)
    ledger.facts["format"] = f"GAF {first_match(r'^! ?gaf-version: *([0-9.]+)', text)}".strip()
    ledger.facts["release"] = first_match(r"(?i)^! ?(?:date[- ])?generated: *([-0-9/]+)", text)
    ledger.count("rows read", len(gaf))
    # A bare number from RGD or the like would pass for an Entrez id.
    numbered = gaf["gene"].str.isdigit()
    gaf["gene"] = gaf["gene"].mask(numbered, gaf["database"] + ":" + gaf["gene"])
    genes = gaf.drop_duplicates(["gene", "product"])
    systematic = genes["synonyms"].str.replace(r"\|.*", "", regex=True).where(genes["database"] == "SGD", "")
    names = [(genes["gene"], ID), (systematic, ID), (genes["product"], ID), (genes["symbol"], SYMBOL)]
    rows = _rows(gaf["gene"], gaf["term"], gaf["evidence"], gaf["qualifier"])
    taxa = genes["taxon"].str.replace(r"^\D*(\d*).*", r"\1", regex=True)
    return Annotations(rows, identifiers(genes["gene"], [*names, (genes["synonyms"], ALIAS)]), _main(taxa))


def _from_genbank(genes: pd.DataFrame, ledger: Ledger) -> Annotations:
    notes = genes.assign(go=genes["go"].str.split("|")).explode("go", ignore_index=True)
    found = notes["go"].astype("str").str.extract(rf"({TERM})(?:.*\[Evidence ([A-Z, ]+))?")
    found = found.assign(gene=notes["gene"], evidence=found[1].fillna("").str.split(","))
    found = found.dropna(subset=[0]).explode("evidence", ignore_index=True).astype("str")
    ledger.facts["format"] = "GenBank"
    ledger.count("rows read", len(found))
    ranks = {"gene": ID, "ids": ID, "symbol": SYMBOL, "synonyms": ALIAS}
    names = identifiers(genes["gene"], [(genes[column], rank) for column, rank in ranks.items()])
    return Annotations(_rows(found["gene"], found[0], found["evidence"].str.strip(), ""), names)


def _from_table(table: pd.DataFrame, ledger: Ledger) -> Annotations:
    """Terms are taken from whichever cells hold them, which serves InterProScan and eggNOG as well."""
    with_terms = [name for name in table if table[name].str.contains(TERM, case=False).any()]
    others = [name for name in table if name not in with_terms]
    if not with_terms or not others:
        return Annotations(pd.DataFrame(), pd.DataFrame())
    taxon = find_column(table, "taxid")
    id_columns = [name for name in others if column_rank(name) is not None]
    is_eggnog = find_column(table, "seedortholog|seedeggnogortholog") is not None  # it names the ortholog too
    genes = table[others[0] if is_eggnog or not id_columns else id_columns[0]]
    cells = sum((table[name] + " " for name in with_terms[1:]), table[with_terms[0]] + " ")
    terms = cells[genes != ""].str.upper().str.findall(TERM).explode().dropna().astype("str")
    ledger.count("rows without a gene or a term", len(table) - terms.index.nunique())
    codes = _evidence_codes(table[others])
    ledger.facts["evidence codes"] = (
        f"column {codes.name}" if codes.name is not None else "none, so every row is accepted"
    )
    rows = _rows(
        genes[terms.index],
        terms.str[:2] + ":" + terms.str[-7:],
        codes[terms.index],
        table[qualifier][terms.index] if (qualifier := find_column(table, "qualifiers?|relation")) else "",
    )
    names = [(table[name], column_rank(name) or ID) for name in id_columns if not is_eggnog]
    if is_eggnog or taxon:
        ledger.facts["format"] = "eggNOG" if is_eggnog else "gene2go"
    named = identifiers(genes[genes != ""], [(genes, ID), *names]).dropna()
    return Annotations(rows, named, _main(table[taxon]) if taxon else "")


def _evidence_codes(table: pd.DataFrame) -> pd.Series:
    column = find_column(table, "(go)?(term)?evidence(code)?s?")
    if column is None:
        coded = (
            name
            for name in table.columns[1:]
            if table[name].str.fullmatch("([IHETNR][A-Z]{1,2})?").all() and (table[name] != "").any()
        )
        column = next(coded, None)
    return pd.Series("", index=table.index, dtype="str") if column is None else table[column]


def _rows(
    genes: pd.Series, terms: pd.Series, evidence: pd.Series, qualifiers: pd.Series | str
) -> pd.DataFrame:
    negated = False if isinstance(qualifiers, str) else qualifiers.str.contains(NOT).to_numpy()
    columns = {"gene": genes.array, "term": terms.array, "evidence": evidence.str.upper().array}
    return pd.DataFrame({**columns, "negated": negated})


def _main(taxa: pd.Series) -> str:
    shares = taxa.value_counts(normalize=True)
    return shares.index[0] if shares.iloc[0] > 0.9 else ""
