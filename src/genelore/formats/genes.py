"""Tables that name genes: HGNC, plain lists, and maps between identifiers."""

from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.identifiers import ALIAS, ID, SYMBOL, column_rank, identifiers
from genelore.formats.limits import check_size
from genelore.formats.tables import find_column, has_header, plain_name, read_table
from genelore.ledger import Ledger

SYMBOL_COLUMNS = (
    "(approved|official|hgnc|entrez|ncbi)(gene)?symbol",
    "(gene)?symbols?",
    "preferredname",
    "gene(name)?s?",
)
STRING_SYMBOLS = "(?i).*(_GN_Name|HGNC_symbol|SGD_NAME|KEGG_NAME)"
STRING_IDS = "(?i).*(_AC|_ID|GeneID|_gene|_gene_id|entrez_id|_PRIMARY|_transcript|_translation|RefSeq)"
STRING_NOT_NAMES = "(?i).*(_PDB|_EC|_Full|_PRODUCT|_description|_EMBL|_Paralog)"


def read_genes(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`gene name coding`, then the identifier columns. Without a column of gene types, all are coding."""
    table = read_table(path, ledger)
    symbols = table[gene_column(table)]
    name = find_column(table, "(approved)?name", "description|annotation")
    kind = find_column(table, "locusgroup", "locustype", "(gene)?(bio)?type|typeofgene")
    coding = table[kind].str.contains("(?i)protein.coding|with protein product") if kind else True
    genes = pd.DataFrame({"gene": symbols, "name": table[name] if name else "", "coding": coding})
    genes = genes.join(_id_columns(table).rename(columns={"gene": "genes"}))
    if status := find_column(table, "status"):
        withdrawn = table[status].str.contains("(?i)withdrawn")
        ledger.count("withdrawn genes dropped", withdrawn.sum(), symbols[withdrawn])
        genes = genes[~withdrawn]
    ledger.count("rows without a gene dropped", (genes["gene"] == "").sum())
    genes = genes[genes["gene"] != ""]
    if genes.empty:
        raise InputError("names no gene. Give a list of genes, or a table with a `gene` column.", path)
    check_size(len(genes), "genes", path)
    if find_column(table, "hgncid"):
        ledger.facts["format"] = "HGNC"
    return _join_repeats(genes, ledger).reset_index(drop=True)


def gene_column(table: pd.DataFrame) -> str:
    """The column of symbols, or else of some identifier, or else the first."""
    named = (name for name in table if column_rank(name) == ID)
    return find_column(table, *SYMBOL_COLUMNS) or next(named, table.columns[0])


def gene_identifiers(genes: pd.DataFrame) -> pd.DataFrame:
    """The identifiers in a table from `read_genes`."""
    ranks = {name: column_rank(name) for name in genes}
    return identifiers(
        genes["gene"], [(genes[name], rank) for name, rank in ranks.items() if rank is not None]
    )


def read_id_map(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """Identifiers (see `formats.identifiers`): all the cells of a row name the same gene."""
    table = read_table(path, ledger)
    if table.shape[1] < 2:
        raise InputError("has one column. An id map needs two or more names of a gene on each row.", path)
    table = table[table.iloc[:, 0] != ""]
    genes = table.iloc[:, 0]
    if [plain_name(name) for name in table.columns[1:]] == ["alias", "source"]:
        ledger.facts["format"] = "STRING aliases"
        alias, source = table.iloc[:, 1], table.iloc[:, 2]
        is_id, is_symbol = source.str.fullmatch(STRING_IDS), source.str.fullmatch(STRING_SYMBOLS)
        kinds = {
            ID: is_id,
            SYMBOL: is_symbol,
            ALIAS: ~(is_id | is_symbol | source.str.fullmatch(STRING_NOT_NAMES)),
        }
        names = [(alias.where(chosen), rank) for rank, chosen in kinds.items()]
    else:
        columns = _id_columns(table) if has_header(table) else table
        if not set(columns) - {genes.name}:
            columns = table
        names = [(columns[name], column_rank(name) or ID) for name in columns]
    return identifiers(genes, [(genes, column_rank(genes.name) or ID), *names])


def _id_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Lists are joined by a bar here, though downloads also use commas and semicolons."""
    columns = {name: table[name] for name in table if column_rank(name) is not None}
    for name in columns:
        if plain_name(name) == "omimid":  # a bare number would pass for an Entrez id
            columns[name] = columns[name].str.replace(r"(\d+)", r"MIM:\1", regex=True)
    lists = {name: cells.str.replace("[,;]", "|", regex=True) for name, cells in columns.items()}
    return pd.DataFrame(lists, index=table.index)


def _join_repeats(genes: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    repeated = genes["gene"].duplicated()
    if not repeated.any():
        return genes
    ledger.count("repeated genes merged", repeated.sum(), genes["gene"][repeated])
    ways = {**dict.fromkeys(genes.columns[3:], "|".join), "name": "first", "coding": "any"}
    return genes.groupby("gene", sort=False, as_index=False).agg(ways)[genes.columns]
