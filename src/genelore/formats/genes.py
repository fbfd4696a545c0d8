"""A table that says what the genes are, such as HGNC's."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.layouts import find_column
from genelore.formats.limits import check_size
from genelore.formats.naming_columns import named_genes, naming_columns
from genelore.formats.tables import GeneColumns, Table, read_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import SYMBOL, among
from genelore.ledger import Ledger

HUMAN = "9606"
CODING = "(?i)protein.coding|with protein product|^(?:IG|TR)_C_gene$"
# HGNC files protocadherins and antibody chains under these, beside loci that code for nothing.
MAY_BE_CODING = (
    "(?i)^other$|complex locus|protocadherin|immunoglobulin gene|T cell receptor gene|readthrough|retrovirus"
)
GENE_SEGMENT = r"\b(?:variable|joining|diversity)\b"


@dataclass(frozen=True)
class Genes:
    table: pd.DataFrame
    """`gene name coding entrez_id`. Without a column of gene types, all are coding."""
    mapper: GeneMapper


def read_genes(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> Genes:
    table = read_table(path, "genes", ledger, clues)
    cells = table.cells
    columns = naming_columns(table, [table.column(role) for role in ("gene_type", "status", "chromosome")])
    if not clues.gene_column:
        columns = _symbols_first(columns)
    keys, names = named_genes(table, columns)
    description = table.column("description")
    entrez = next((column for column, namespace in columns.items() if namespace == "entrez"), None)
    genes = pd.DataFrame({"gene": keys, "name": cells[description] if description else ""})
    genes = genes.assign(coding=_is_coding(table, genes["name"]), entrez_id=cells[entrez] if entrez else "")
    if status := table.column("status"):
        withdrawn = cells[status].str.contains("(?i)withdrawn")
        ledger.count("withdrawn genes dropped", withdrawn.sum(), keys[withdrawn])
        genes = genes[~withdrawn]
    ledger.count("rows without a gene dropped", (genes["gene"] == "").sum())
    genes = _without_repeats(genes[genes["gene"] != ""], ledger)
    if genes.empty:
        raise InputError("names no gene. Give a list of genes, or a table with a `gene` column.", path)
    check_size(len(genes), "genes", path)
    ledger.facts["first genes"] = ", ".join(genes["gene"][:3])
    names = names[among(names["gene"], genes["gene"])]
    # The keys are what the results call the genes, so they are the approved symbols.
    names = names.assign(kind=names["kind"].mask(names["identifier"] == names["gene"], SYMBOL))
    return Genes(genes, GeneMapper.of(names, HUMAN if "hgnc" in columns.values() else "", fixed=True))


def _symbols_first(columns: GeneColumns) -> GeneColumns:
    symbols = {column: namespace for column, namespace in columns.items() if namespace == "symbol"}
    plain = find_column(columns, "genes?")
    return (symbols or ({plain: columns[plain]} if plain else {})) | columns


def _is_coding(table: Table, descriptions: pd.Series) -> pd.Series | bool:
    column = table.column("gene_type")
    if column is None:
        return True
    table.note("type", [column])
    types = table.cells[column]
    proteins = find_column(table.cells, "uniprotids?")
    has_protein = table.cells[proteins] != "" if proteins else types.str.contains("(?i)locus|cadherin| gene$")
    is_whole = ~descriptions.str.contains(GENE_SEGMENT)
    return types.str.contains(CODING) | (types.str.contains(MAY_BE_CODING) & has_protein & is_whole)


def _without_repeats(genes: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    repeated = genes["gene"].duplicated()
    ledger.count("repeated genes merged", repeated.sum(), genes["gene"][repeated])
    coding = among(genes["gene"], genes["gene"][genes["coding"]])
    return genes.assign(coding=coding)[~repeated].reset_index(drop=True)
