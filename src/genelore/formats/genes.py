"""Tables that say what the genes are: a gene table such as HGNC's, and maps between identifiers."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.layouts import find_column
from genelore.formats.limits import check_size
from genelore.formats.namespaces import NAMESPACES, with_prefix
from genelore.formats.naming_columns import named_genes, naming_columns
from genelore.formats.tables import GeneColumns, Table, read_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID, SYMBOL, among, identifiers
from genelore.ledger import Ledger

HUMAN = "9606"
CODING = "(?i)protein.coding|with protein product|^(?:IG|TR)_C_gene$"
# HGNC files protocadherins and antibody chains under these, beside loci that code for nothing.
MAY_BE_CODING = (
    "(?i)^other$|complex locus|protocadherin|immunoglobulin gene|T cell receptor gene|readthrough|retrovirus"
)
GENE_SEGMENT = r"\b(?:variable|joining|diversity)\b"
# The namespace of a name in a long id map, by its source. The first that fits is taken.
SOURCES = {
    ".*_(PDB|EC|Full|PRODUCT|description|EMBL|Paralog)": None,
    ".*(omim|MIM_GENE).*": "omim",
    "(.*_)?HGNC(_hgnc_id)?": "hgnc",
    ".*(GeneID|entrez_id)": "entrez",
    ".*(GN_Name|Gene_Name|HGNC_symbol|SGD_NAME|KEGG_NAME)": "symbol",
    ".*(_AC|UniProt(KB)?[-_]ID|_transcript|_translation|_TRS|_PRO|RefSeq|protein_id)|STRING": "product",
    ".*(_ID|_gene|_gene_id|_PRIMARY)|Gene_OrderedLocusName|SGD|FlyBase": "id",
    ".*": "alias",
}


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


def read_id_map(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """Identifiers (see `genes.names`): the names on a row belong to one gene."""
    table = read_table(path, "id_maps", ledger, clues)
    roles = ("gene_type", "status", "chromosome", "start", "end")
    columns = naming_columns(table, [table.column(role) for role in roles], is_id_map=True)
    if table.column("alias"):
        names = _from_long_map(table, columns)
    elif len(columns) < 2:
        raise InputError(
            "has one column of names. An id map needs two or more names of a gene on each row.", path
        )
    else:
        _, names = named_genes(table, columns)
    ledger.facts["first genes"] = ", ".join(names["gene"].drop_duplicates()[:3])
    return names


def _from_long_map(table: Table, columns: GeneColumns) -> pd.DataFrame:
    """A row for each name, with the database that it is from."""
    (key, namespace), *_ = columns.items()
    keys, aliases, sources = (
        table.cells[name] for name in (key, table.column("alias"), table.column("alias_source"))
    )
    table.note("gene", [key, table.column("alias")])
    codes, distinct = pd.factorize(sources)
    fitting = [
        next(name for pattern, name in SOURCES.items() if re.fullmatch(pattern, each, re.I))
        for each in distinct
    ]
    namespaces = pd.Series(fitting, dtype="str").take(codes).set_axis(keys.index)
    names = [(keys[~keys.duplicated()], NAMESPACES[namespace].kind)]
    for name in filter(None, dict.fromkeys(fitting)):
        cells = with_prefix(aliases[namespaces == name], name)
        # A number from any other database would pass for an Entrez id.
        names.append((cells if name == "entrez" else cells[~cells.str.isdigit()], NAMESPACES[name].kind))
    found = pd.concat([identifiers(keys[cells.index], [(cells, kind)]) for cells, kind in names]).sort_values(
        "kind", kind="stable"
    )
    if NAMESPACES[namespace].kind == ID:
        return found.reset_index(drop=True)
    # Proteins with the same gene id are one entry.
    gene_ids = found[found["kind"] == ID].groupby("gene")["identifier"].min()
    return found.assign(gene=found["gene"].map(gene_ids).fillna(found["gene"])).reset_index(drop=True)
