"""Which gene has which term: GAF, GenBank, UniProt's flat file, GFF3, and tables."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats import gff
from genelore.formats.cells import Cells, sample_lines
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.evidence_codes import ECO_CODES
from genelore.formats.genbank import ENDINGS
from genelore.formats.grids import label, read_sheet
from genelore.formats.limits import check_size
from genelore.formats.namespaces import taxon_ids
from genelore.formats.naming_columns import named_genes, naming_columns
from genelore.formats.records import holds_records, parse_records, record_names
from genelore.formats.tables import Table, parse_table
from genelore.formats.term_columns import TERM, evidence_column, qualifier_column, term_columns
from genelore.formats.text import first_match
from genelore.genes.names import ALIAS, ID, OR, PRODUCT, SYMBOL, identifiers
from genelore.ledger import Ledger

NOT = r"(?i)(?:^|[|\s])NOT(?:$|[|\s_])|^(?:true|yes)$"
GAF_ROW = re.compile(r"([^\t]*\t){4}\s*\w+:\d+\s*\t[^\t]*\t\s*[A-Za-z]{2,3}\s*\t[^\t]*\t\s*[PFC]\s*\t")
GAF_COLUMNS = {
    **{0: "database", 1: "gene", 2: "symbol", 3: "qualifier", 4: "term", 6: "evidence"},
    **{10: "synonyms", 12: "taxon", 16: "product"},
}


@dataclass(frozen=True)
class Annotations:
    """`rows` has `gene term evidence negated`; evidence is "" where the file gives none.

    `identifiers` is described in `genes.names`. `taxon` is "" unless the file states just one.
    """

    rows: pd.DataFrame
    identifiers: pd.DataFrame
    taxon: str = ""
    gene_taxa: dict[str, str] = field(default_factory=dict)
    """Each gene's taxon as the file spells it, where it gives one."""


def read_annotations(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> Annotations:
    text = read_sheet(path, ledger, clues, ENDINGS)
    if holds_records(text):
        annotations = annotations_of_records(parse_records(text, path, ledger), ledger)
    elif first_match(r"^!\s*(gp[ai]d?)-version", text):
        raise InputError("is a GPAD or GPI file. Use the GAF file that is published beside it.", path)
    elif _is_gaf(text):
        annotations = _from_gaf(text, path, ledger)
    elif gff.is_gff(text):
        annotations = _from_gff(gff.parse_gff(text, path, ledger), ledger)
    else:
        annotations = _from_table(parse_table(text, path, "annotations", ledger, clues))
    if annotations.rows.empty:
        raise InputError("has no gene with a term such as GO:0006412. Give a GAF or a gene/term table.", path)
    check_size(annotations.rows["gene"].nunique(), "genes", path)
    return annotations


def _is_gaf(text: str) -> bool:
    """One that says so must be whole. Rearranged in a spreadsheet, it is read as any table."""
    rows = sample_lines(text, 3)
    is_declared = bool(first_match(r"^!\s*(gaf)-version", text))
    return any(map(GAF_ROW.match, rows)) or (is_declared and all(0 < row.count("\t") < 14 for row in rows))


def _from_gaf(text: str, path: Path | str, ledger: Ledger) -> Annotations:
    cells = Cells(text, path, "\t", quotes=False)
    if (short := cells.widths < 15).any():
        message = (
            f"has {cells.widths[short][0]} columns, not a GAF's 15 to 17. If it is cut off, fetch it again."
        )
        raise InputError(message, path, cells.lines[short][0])
    has_header = ":" not in cells.row(0)[4]  # where a term should be
    gaf = cells.frame(GAF_COLUMNS, first_row=int(has_header)).rename(columns=GAF_COLUMNS)
    ledger.facts["format"] = f"GAF {first_match(r'^! ?gaf-version: *([0-9.]+)', text)}".strip()
    ledger.facts["release"] = first_match(r"(?i)^! ?(?:date[- ])?generated: *([-0-9/]+)", text)
    ledger.facts["columns"] = "gene = columns 2, 3, 11, 17; qualifier = 4; term = 5; evidence = 7"
    ledger.count("rows read", len(gaf))
    if (is_blank := (gaf["gene"] == "") | (gaf["term"] == "")).any():
        ledger.count("rows without a gene or a term", is_blank.sum())
        gaf = gaf[~is_blank]
    # A bare number from RGD or the like would pass for an Entrez id.
    numbered = gaf["gene"].str.isdigit()
    gaf["gene"] = gaf["gene"].mask(numbered, gaf["database"] + ":" + gaf["gene"])
    genes = gaf.drop_duplicates(["gene", "product"])
    synonyms = genes["synonyms"].str.strip('"').str.replace("|", OR)
    systematic = synonyms.str.replace(f"{OR}.*", "", regex=True).where(genes["database"] == "SGD", "")
    names = [
        (genes["gene"], ID),
        (systematic, ID),
        (genes["product"], PRODUCT),
        (genes["symbol"].str.strip('"'), SYMBOL),
        (synonyms, ALIAS),
    ]
    rows = _rows(gaf["gene"], gaf["term"], gaf["evidence"], gaf["qualifier"])
    gene_taxa = genes.set_index("gene")["taxon"].to_dict()
    return Annotations(rows, identifiers(genes["gene"], names), _main_taxon(genes["taxon"]), gene_taxa)


def annotations_of_records(records: pd.DataFrame, ledger: Ledger) -> Annotations:
    notes = records.assign(go=records["go"].str.split(OR)).explode("go", ignore_index=True)
    found = notes["go"].astype("str").str.extract(rf"(?P<term>{TERM})(?:.*\[Evidence (?P<codes>[A-Z, ]+))?")
    found = found.assign(gene=notes["gene"], evidence=found["codes"].fillna("").str.split(","))
    found = found.dropna(subset="term").explode("evidence", ignore_index=True).astype("str")
    ledger.count("rows read", len(found))
    rows = _rows(found["gene"], found["term"], found["evidence"].str.strip())
    return Annotations(rows, identifiers(records["gene"], record_names(records)))


def _from_gff(features: pd.DataFrame, ledger: Ledger) -> Annotations:
    """The terms of a transcript or a CDS are its gene's."""
    tops = gff.top_features(features)
    names = gff.gene_names(features)
    surest_names, _ = names[0]
    genes = surest_names[tops].set_axis(features.index)
    is_top = features.index == tops
    own_names = [(cells[is_top], kind) for cells, kind in names]
    products = [(gff.attribute(features, key)[~is_top], PRODUCT) for key in ("ID", "protein_id")]
    terms = _terms_in(features["attributes"][genes != ""])
    ledger.facts["evidence codes"] = "none, so every row is accepted"
    return Annotations(
        _rows(genes[terms.index], terms), identifiers(genes.mask(genes == ""), own_names + products)
    )


def _from_table(table: Table) -> Annotations:
    cells, ledger = table.cells, table.ledger
    evidence = evidence_column(table)
    with_terms = term_columns(table, has_evidence=evidence is not None)
    if not with_terms:
        return Annotations(pd.DataFrame(), pd.DataFrame())
    qualifier, taxon = qualifier_column(table), table.column("taxon")
    genes, names = named_genes(table, naming_columns(table, [*with_terms, evidence, qualifier, taxon]))
    for role, columns in {"term": with_terms, "evidence": [evidence], "qualifier": [qualifier]}.items():
        table.note(role, columns)
    terms_by_column = [_terms_in(cells[column][genes != ""]) for column in with_terms]
    terms = pd.concat(terms_by_column).sort_index(kind="stable")
    ledger.count("rows without a gene or a term", len(cells) - terms.index.nunique())
    ledger.facts["evidence codes"] = "none, so every row is accepted" if evidence is None else label(evidence)
    codes = None if evidence is None else cells[evidence][terms.index]
    qualifiers = None if qualifier is None else cells[qualifier][terms.index]
    if codes is not None and codes.str.startswith("ECO:").any():
        codes = codes.map(ECO_CODES).fillna(codes.mask(codes.str.startswith("ECO:"), "IEA"))
    rows = _rows(genes[terms.index], terms, codes, qualifiers)
    if taxon is None:
        return Annotations(rows, names)
    return Annotations(rows, names, _main_taxon(cells[taxon]), cells[taxon].set_axis(genes).to_dict())


def _terms_in(cells: pd.Series) -> pd.Series:
    """Each term under the label of its cell. A bare number is a GO id, even if it lost its leading zeros."""
    cells = cells.mask(cells.str.fullmatch("[0-9]{1,7}"), "GO:" + cells.str.zfill(7))
    terms = cells.str.upper().str.findall(TERM).explode().dropna().astype("str")
    return terms.str[:2] + ":" + terms.str[-7:]


def _rows(
    genes: pd.Series, terms: pd.Series, evidence: pd.Series | None = None, qualifiers: pd.Series | None = None
) -> pd.DataFrame:
    codes = "" if evidence is None else evidence.str.upper().array
    negated = False if qualifiers is None else qualifiers.str.contains(NOT).to_numpy()
    return pd.DataFrame({"gene": genes.array, "term": terms.array, "evidence": codes, "negated": negated})


def _main_taxon(taxa: pd.Series) -> str:
    shares = taxon_ids(taxa).value_counts(normalize=True)
    return shares.index[0] if len(shares) and shares.iloc[0] > 0.9 else ""
