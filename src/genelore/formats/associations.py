"""Which gene goes with which disease: lists, gene sets, and tables from OMIM, HPO, ClinGen and the like."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.catalogue import FIRM_GRADES, USUAL_GRADES
from genelore.formats.cells import Cells
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.column_samples import matched, sample_columns
from genelore.formats.gene_columns import gene_columns, other_columns
from genelore.formats.grids import has_header, label, parse_grid, read_sheet
from genelore.formats.layouts import find_column
from genelore.formats.namespaces import VAGUE_NAMES, namespace_of, plain_name, with_prefix
from genelore.formats.omim import omim_links
from genelore.formats.tables import Column, GeneColumns, Table, parse_table
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

DEFAULTS = {"disease": "", "title": "", "phenotype": None, "frequency": np.nan, "class": "", "flag": ""}
# The middle of the range of each of HPO's frequency terms, from obligate to excluded.
FREQUENCY_TERMS = {
    **{"HP:0040280": 1.0, "HP:0040281": 0.895, "HP:0040282": 0.545},
    **{"HP:0040283": 0.17, "HP:0040284": 0.025, "HP:0040285": 0.0},
}
BETWEEN_GENES = r"\s*///\s*|[,;\s]+"


def read_associations(
    path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES, sets: bool = False
) -> pd.DataFrame:
    """`gene disease title phenotype frequency class flag`, with "" for text that the file lacks.

    `gene` is a spelling (see `genes.names`). `phenotype` and `frequency` may be missing. `flag` is "" for a firm
    link, and otherwise says why it is not one. With `sets`, GMT is told by its content too.
    """
    rows, _ = _read_rows(path, ledger, clues, sets)
    columns = {name: rows.get(name, value) for name, value in DEFAULTS.items()}
    links = pd.DataFrame({"gene": rows["gene"], **columns}).astype({"phenotype": "str"})
    return links.reset_index(drop=True)


def read_gene_list(
    path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES
) -> tuple[pd.Series, pd.DataFrame]:
    """The spelling of each gene that the file lists, and the other cells of its row as text."""
    rows, other_cells = _read_rows(path, ledger, clues, sets=False)
    # A line of the file has a row for each of its phenotypes.
    rows = rows[~rows["gene"].reset_index().duplicated().to_numpy()]
    other_cells = other_cells.rename(columns=label).reindex(rows.index)
    return rows["gene"].reset_index(drop=True), other_cells.reset_index(drop=True)


def _read_rows(
    path: Path | str, ledger: Ledger, clues: Clues, sets: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that name a gene, and the table's columns that name none, both under the labels of its lines."""
    text = read_sheet(path, ledger, clues)
    if ".gmt" in Path(path).name.lower() or (sets and _looks_like_gmt(text)):
        rows, other_cells = _from_gmt(text, path, ledger), pd.DataFrame()
    else:
        rows, other_cells = _from_table(parse_table(text, path, "associations", ledger, clues))
    nameless = rows["gene"].isin(["", "-"])
    ledger.count("rows without a gene dropped", nameless.sum())
    if nameless.all():
        raise InputError("names no gene. Give a list of genes, or a table with a `gene` column.", path)
    return rows[~nameless], other_cells


def read_disease_titles(path: Path | str, ledger: Ledger) -> pd.Series:
    """The title of each disease id in HPO's phenotype.hpoa."""
    text = read_text(path)
    grid = parse_grid(text, path, ledger, NO_CLUES)
    disease, title = find_column(grid, "databaseid|diseaseid"), find_column(grid, "diseasename|title")
    if not disease or not title:
        raise InputError("lacks the columns database_id and disease_name. Use HPO's phenotype.hpoa.", path)
    ledger.facts.update(format="HPO annotations", release=first_match("^#(?:version|date):(.*)", text))
    return grid.drop_duplicates(disease).set_index(disease)[title].rename("title").rename_axis("disease")


def _looks_like_gmt(text: str) -> bool:
    rows = [line.rstrip().split("\t") for line in text[:200_000].strip().split("\n")[:20]]
    is_header = any(namespace_of(cell) or re.fullmatch(VAGUE_NAMES, plain_name(cell)) for cell in rows[0])
    return all(len(row) > 2 and row[0] for row in rows) and not is_header


def _from_gmt(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    cells = Cells(text, path, "\t")
    if (short := cells.widths < 3).any():
        message = "a GMT row needs a name, a description and genes, separated by tabs. Mend it."
        raise InputError(message, path, cells.lines[short][0])
    ledger.facts.update(format="GMT", columns="class = column 1; gene = column 3 and later")
    ledger.count("rows read", len(cells.lines))
    rows = map(cells.row, range(len(cells.lines)))
    members = [(gene, name, name) for name, _, *genes in rows for gene in genes if gene]
    return pd.DataFrame(members, columns=["gene", "class", "title"], dtype="str")


def _from_table(table: Table) -> tuple[pd.DataFrame, pd.DataFrame]:
    cells = table.cells
    if not has_header(cells) and _is_run_on(table):
        table.ledger.facts.update(format="gene list", columns="gene = every cell")
        genes = _listed(pd.Series(cells.to_numpy(object).ravel(), dtype="str"), table)
        return genes.to_frame("gene"), pd.DataFrame()
    if phenotypes := table.column("omim_phenotypes"):
        genes = table.spellings(gene_columns(table))
        table.note("disease", [phenotypes])
        return omim_links(genes, cells[phenotypes], cells[table.column("omim_entry")]), pd.DataFrame()
    roles = {role: table.column(role) for role in ("disease", "title", "phenotype", "class")}
    grade = table.column("grade") if "grade" in table.layout.roles else _grade_column(table)
    with_genes = gene_columns(table, [*roles.values(), grade])
    genes = table.spellings(with_genes)
    if not has_header(cells):
        roles["class"] = _class_column(table, [*with_genes, grade])
    for role, column in (roles | {"grade": grade}).items():
        table.note(role, [column])
    rows = pd.DataFrame(
        {"gene": genes} | {role: cells[name] for role, name in roles.items() if name is not None}
    )
    rows = rows.assign(frequency=_frequencies(table), flag="" if grade is None else _flags(table, grade))
    if "disease" in rows:
        rows["disease"] = rows["disease"].str.replace(r"^(?:MIM:)?([0-9]{6})$", r"OMIM:\1", regex=True)
    return _one_phenotype_a_row(_one_gene_a_row(rows, table, with_genes)), cells.drop(columns=[*with_genes])


def _is_run_on(table: Table) -> bool:
    """Whether every cell of a file without a header is a gene, as when a list is typed with commas."""
    cells = table.cells
    if table.clues.gene_column or (len(cells) > 1 and cells.shape[1] == 1):
        return False
    if len(cells) == 1:
        return True
    samples = matched(sample_columns(table), table.clues.genes())
    is_genes = [not each.is_numbers and each.share_matched >= 0.5 for each in samples]
    genes = [gene for sample in samples for gene in sample.genes if gene]
    is_typed = cells.attrs["separator"] != "\t" or (cells.iloc[:, -1] == "").any()
    return is_typed and len(samples) > 1 and all(is_genes) and len(set(genes)) >= 0.9 * len(genes) > 0


def _listed(cells: pd.Series, table: Table) -> pd.Series:
    """Each gene in cells that may list several, or have a note in brackets or after a #."""
    cells = cells.str.replace(r"\s+[#(].*", "", regex=True)
    genes = cells.str.split(BETWEEN_GENES, regex=True).explode().astype("str")
    # Among words, a number is more likely part of a note than an Entrez id.
    is_note = genes.str.fullmatch("[0-9]+") & cells.str.contains(r"[A-Za-z].* | .*[A-Za-z]")[genes.index]
    table.ledger.count("numbers among words ignored", is_note.sum(), genes[is_note])
    genes = genes[(genes != "") & ~is_note]
    return with_prefix(genes, table.clues.ids) if table.clues.ids else genes


def _one_gene_a_row(rows: pd.DataFrame, table: Table, with_genes: GeneColumns) -> pd.DataFrame:
    """Where a cell lists several genes, the row's other ids cannot be told apart, so it alone counts."""
    if table.layout.genes:
        return rows
    cells = table.cells[next(iter(with_genes))]
    is_list = cells.str.contains(BETWEEN_GENES)
    if not is_list.any():
        return rows
    genes = _listed(cells[is_list], table)
    return pd.concat([rows[~is_list], rows.loc[genes.index].assign(gene=genes)]).sort_index(kind="stable")


def _one_phenotype_a_row(rows: pd.DataFrame) -> pd.DataFrame:
    if "phenotype" not in rows or (rows["phenotype"].str.len() == len("HP:0000001")).all():
        return rows
    return rows.assign(phenotype=rows["phenotype"].str.findall("HP:[0-9]{7}")).explode("phenotype")


def _class_column(table: Table, taken: list[Column]) -> Column | None:
    """Without a header: the only other column, or the only one whose values repeat."""
    others = other_columns(table, taken)
    if len(others) > 1:
        others = [column for column in others if not table.cells[column].is_unique]
    return others[0] if len(others) == 1 else None


def _grade_column(table: Table) -> Column | None:
    """A column of any name whose cells mostly grade the links."""
    grades = "|".join([FIRM_GRADES, *USUAL_GRADES]).replace("(", "(?:")  # pandas warns of groups
    for column, cells in table.cells.head(1000).items():
        filled = cells[cells != ""]
        is_grade = filled.str.contains(grades, case=False) & (filled.str.len() < 40)
        if len(filled) and is_grade.mean() > 0.8:
            return column
    return None


def _flags(table: Table, column: Column) -> pd.Series:
    def flag(grade: str) -> str:
        flags = (table.layout.flags or USUAL_GRADES).items()
        return next((flag for pattern, flag in flags if re.search(pattern, grade, re.IGNORECASE)), "")

    grades = table.cells[column]
    return grades.map({grade: flag(grade) for grade in grades.unique()})


def _frequencies(table: Table) -> pd.Series:
    """HPO writes 3/7, 40% or a frequency term."""
    shares = pd.Series(np.nan, index=table.cells.index)
    for column in filter(None, map(table.column, ("frequency", "frequency_term"))):
        cells = table.cells[column]
        shares = shares.fillna(cells.map({text: _share(text) for text in cells.unique()}))
    return shares.astype(float)


def _share(text: str) -> float:
    if counted := re.fullmatch(r"([0-9]{1,9})/([1-9][0-9]{0,8})", text):
        return int(counted[1]) / int(counted[2])
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?%", text):
        return float(text[:-1]) / 100
    return FREQUENCY_TERMS.get(text, np.nan)
