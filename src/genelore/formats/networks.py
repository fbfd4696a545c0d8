"""Networks as lists of edges: tables of pairs, SIF, adjacency matrices and similarity hits."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.cells import Cells, sample_lines
from genelore.formats.clues import NO_CLUES, AmbiguousFileError, Clues
from genelore.formats.gene_columns import edge_ends, gene_columns, is_genes, other_columns
from genelore.formats.grids import has_header, label, read_sheet
from genelore.formats.namespaces import namespace_of, plain_name, taxon_ids
from genelore.formats.numbers import NUMBER, is_numeric, to_numbers
from genelore.formats.tables import Column, GeneColumns, Table, parse_table, read_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID, among
from genelore.ledger import Ledger

NOT_WEIGHTS = (
    "[pqe](val.*|adj)?|fdr|adjp.*|pubmed.*|pmids?|year|distance.*|.*id[12ab]?|rank|taxon.*|organism.*"
)
SIF_RELATION = re.compile("p[pdrm]|g[il]|rc|cr|mp|interacts.*")
LIKE_PUBMED_ID = "[0-9]{6,8}([;,|][0-9]+)*"
LARGEST_E_VALUE = 1e-3


def read_edges(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """`first second weight` as the file has them, with repeats, loops and signs."""
    text = read_sheet(path, ledger, clues, rows="edges")
    if not clues.ends and _is_sif(text, path, clues):
        return _from_sif(text, path, ledger)
    table = parse_table(text, path, "network", ledger, clues)
    if table.cells.shape[1] < 2:
        raise InputError("has one column. A network needs two genes a row, then a weight if any.", path)
    if not clues.ends and (genes := _adjacent_genes(table)):
        return _from_adjacency(table, genes)
    first, second = edge_ends(table)
    edges = _ends(table, first, second)
    column = _weight_column(table, [*first, *second])
    table.note("weight", [column])
    ledger.facts["weights"] = "none" if column is None else label(column)
    weights = np.ones(1) if column is None else _weights(table, column)
    if np.nanmax(weights, initial=0) > 1:
        weights = weights / table.layout.full_weight
    edges["weight"] = np.broadcast_to(weights, len(edges))
    return _of_one_organism(edges, table) if table.column("partner_taxon") else edges


def _ends(table: Table, first: GeneColumns, second: GeneColumns) -> pd.DataFrame:
    ends = {"first": table.spellings(first), "second": table.spellings(second, "partner")}
    return pd.DataFrame(ends, copy=False)


def _weights(table: Table, column: Column) -> np.ndarray:
    cells = table.cells[[column]].apply(table.layout.without_suffix)
    return to_numbers(cells, table.path, table.ledger)[:, 0]


def _weight_column(table: Table, ends: list[Column]) -> Column | None:
    """The column named as a weight, or else the only other one of numbers."""
    given, cells = table.clues.weight, table.cells
    if given:
        return None if given.lower() == "none" else table.given_column(given, "weight")
    named = table.column("weight")
    if "weight" in table.layout.roles or (named and is_numeric(cells[named])):
        return named
    others = [column for column in other_columns(table, ends) if _may_be_weights(cells[column])]
    if len(others) < 2:
        return next(iter(others), None)
    shown = " or ".join(f"{label(column)!r} ({cells[column].iloc[0]})" for column in others[:4])
    example = others[0] if has_header(cells) else others[0] + 1
    raise AmbiguousFileError(table.path, f"the weight could be {shown}, or none", "weight", str(example))


def _may_be_weights(column: pd.Series) -> bool:
    if re.fullmatch(NOT_WEIGHTS, plain_name(column.name)) or namespace_of(column.name):
        return False
    return is_numeric(column) and not column.head(100).str.fullmatch(LIKE_PUBMED_ID).all()


def _of_one_organism(edges: pd.DataFrame, table: Table) -> pd.DataFrame:
    """Of a file such as BioGRID's, the edges within the study's taxon, or else within the one that matches best."""
    taxa, partner_taxa = (taxon_ids(table.cells[table.column(role)]) for role in ("taxon", "partner_taxon"))
    mapper, is_within = table.clues.genes(), taxa == partner_taxa
    taxon = mapper.taxon
    if not (taxa[is_within] == taxon).any():
        taxon = _best_taxon(edges["first"], taxa, mapper)
    kept = is_within & (taxa == taxon)
    table.ledger.facts["taxon"] = taxon
    table.ledger.count("edges to genes of other organisms dropped", (~kept).sum())
    return edges[kept]


def _best_taxon(genes: pd.Series, taxa: pd.Series, mapper: GeneMapper) -> str:
    """Symbols are shared between organisms, so a match by id weighs more."""
    genes = genes.drop_duplicates()
    ranks = mapper.match(genes)["rank"]
    support = (
        (ranks <= ID) + 0.1 * ranks.notna() + 1e-6
    )  # Without any match, the taxon with the most genes wins.
    return support.groupby(taxa[genes.index]).sum().idxmax()


def _is_sif(text: str, path: Path | str, clues: Clues) -> bool:
    """Cytoscape's rows have a gene, a word for the relation, and any number of partners."""
    lines = sample_lines(text)
    rows = [line.rstrip().split("\t" if "\t" in lines[0] else None) for line in lines]
    relations = {row[1] for row in rows if len(row) > 1}
    if not 0 < len(relations) <= max(len(rows) / 10, 3) or any(len(row) == 2 for row in rows):
        return False
    is_declared = re.search(r"(?i)\.sif\b", Path(path).name) or all(map(SIF_RELATION.fullmatch, relations))
    further = pd.Series([cell for row in rows for cell in row[3:] if cell], dtype="str")
    if further.empty or not (is_declared or len({len(row) for row in rows}) > 2):
        return bool(is_declared)  # With one partner a row, any other is read as a table.
    nodes = {cell for row in rows for cell in row[:3]}
    is_node = further.isin(nodes) | clues.genes().look_up(further)["gene"].notna()
    return is_node[~further.str.fullmatch(NUMBER)].mean() > 0.1 or (is_node.all() and bool(is_declared))


def _from_sif(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    cells = Cells(text, path, "\t" if "\t" in text else " ")
    ledger.facts.update(format="SIF", weights="none", columns="gene = column 1; partner = column 3 and later")
    ledger.count("rows read", len(cells.lines))
    grid = cells.frame(range(max(cells.widths.max(), 3)))
    pairs = [grid[[0, place]].set_axis(["first", "second"], axis=1) for place in grid.columns[2:]]
    return pd.concat([pairs[0], *(more[more["second"] != ""] for more in pairs[1:])]).assign(weight=1.0)


def _as_r_name(names: pd.Series) -> pd.Series:
    """R turns HLA-A into HLA.A, and 7157 into X7157, when it names columns."""
    return names.str.replace(r"[^\w]", ".", regex=True).str.replace(r"^X([0-9])", r"\1", regex=True)


def _adjacent_genes(table: Table) -> dict[str, str]:
    """For an adjacency matrix, the gene of each column of numbers. Otherwise nothing."""
    cells = table.cells
    if table.layout.name or not has_header(cells) or cells.shape[1] < 3:
        return {}
    numeric = [column for column in cells if is_numeric(cells[column].head(100))]
    if len(numeric) < max(2, cells.shape[1] / 2):
        return {}
    mangled = _as_r_name(pd.Series(numeric, numeric, dtype="str"))
    for column in dict.fromkeys([*cells.columns.difference(numeric, sort=False), *cells.columns[:2]]):
        rows = cells[column].drop_duplicates()
        by_name = rows.set_axis(_as_r_name(rows))
        found = mangled.map(by_name[~by_name.index.duplicated()]).drop(column, errors="ignore")
        if found.notna().sum() >= max(2, len(found) / 2):
            named = other_columns(table, [column, *cells.columns.difference(numeric)])
            return {name: found[name] if pd.notna(found[name]) else name for name in named}
    return {name: name for name in numeric} if is_genes(pd.Index(numeric), table) else {}


def _from_adjacency(table: Table, partners: dict[str, str]) -> pd.DataFrame:
    table.ledger.facts["format"] = "adjacency matrix"
    genes = table.spellings(gene_columns(table, partners)).array
    table.note("partner", partners)
    weights = np.nan_to_num(to_numbers(table.cells[list(partners)], table.path, table.ledger))
    rows, columns = weights.nonzero()
    second = pd.array(list(partners.values()), dtype="str")[columns]
    return pd.DataFrame({"first": genes[rows], "second": second, "weight": weights[rows, columns]})


def read_hits(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """BLAST's or DIAMOND's hits, as edges weighted by bit score."""
    table = read_table(path, "hits", ledger, clues, rows="edges")
    if not table.layout.name:
        raise InputError("lacks the 12 columns of similarity hits. Search with `--outfmt 6`.", path)
    hits = _ends(table, *edge_ends(table))
    _check_self_search(hits, table)
    columns = [table.column("e_value"), table.column("weight")]
    table.note("weight", columns[1:])
    e_values, scores = to_numbers(table.cells[columns], path, ledger).T
    weak = e_values > LARGEST_E_VALUE
    ledger.facts["weights"] = "bit score"
    ledger.count(f"hits with an E-value over {LARGEST_E_VALUE} dropped", weak.sum())
    return hits.assign(weight=scores)[~weak]


def _check_self_search(hits: pd.DataFrame, table: Table) -> None:
    """The subjects of a search in another database would become genes of the study."""
    subjects = hits["second"].drop_duplicates().reset_index(drop=True)
    is_own = among(subjects, hits["first"].drop_duplicates())
    if is_own.mean() < 0.5:
        is_own |= table.clues.genes().match(subjects)["gene"].notna() & ~subjects.str.isdigit()
    if is_own.mean() < 0.1:
        found, asked = (", ".join(names[:3]) for names in (subjects, hits["first"].unique()))
        problem = f"its subjects ({found}) are not among its queries ({asked}) or the study's genes"
        raise InputError(f"{problem}. Search the proteome against itself.", table.path)
