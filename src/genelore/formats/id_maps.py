"""Maps between identifiers: a row for each gene, or a row for each name with its database."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.namespaces import NAMESPACES, with_prefix
from genelore.formats.naming_columns import named_genes, naming_columns
from genelore.formats.tables import GeneColumns, Table, read_table
from genelore.genes.names import ID, identifiers
from genelore.ledger import Ledger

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


def _namespace_of_source(source: str) -> str | None:
    return next(name for pattern, name in SOURCES.items() if re.fullmatch(pattern, source, re.IGNORECASE))


def _from_long_map(table: Table, columns: GeneColumns) -> pd.DataFrame:
    """A row for each name, with the database that it is from."""
    (key, namespace), *_ = columns.items()
    keys, aliases = table.cells[key], table.cells[table.column("alias")]
    table.note("gene", [key, table.column("alias")])
    codes, sources = pd.factorize(table.cells[table.column("alias_source")])
    fitting = [_namespace_of_source(source) for source in sources]
    namespaces = pd.Series(fitting, dtype="str").take(codes).set_axis(keys.index)
    names = [(keys[~keys.duplicated()], NAMESPACES[namespace].kind)]
    for name in filter(None, dict.fromkeys(fitting)):
        cells = with_prefix(aliases[namespaces == name], name)
        # A number from any other database would pass for an Entrez id.
        names.append((cells if name == "entrez" else cells[~cells.str.isdigit()], NAMESPACES[name].kind))
    found = pd.concat([identifiers(keys[cells.index], [(cells, kind)]) for cells, kind in names])
    found = found.sort_values("kind", kind="stable")
    if NAMESPACES[namespace].kind == ID:
        return found.reset_index(drop=True)
    # Proteins with the same gene id are one entry.
    gene_ids = found[found["kind"] == ID].groupby("gene")["identifier"].min()
    return found.assign(gene=found["gene"].map(gene_ids).fillna(found["gene"])).reset_index(drop=True)
