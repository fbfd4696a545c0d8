"""Which gene goes with which disease: lists, gene sets, OMIM, HPO and any table with a gene column."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats import omim
from genelore.formats.cells import Cells
from genelore.formats.genes import gene_column
from genelore.formats.identifiers import ID, column_rank, first_name, other_names, spell
from genelore.formats.tables import find_column, has_header, parse_table
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

DEFAULTS = {"disease": "", "title": "", "phenotype": None, "frequency": np.nan, "class": "", "flag": ""}
# The middle of the range of each of HPO's frequency terms, from obligate to excluded.
FREQUENCY_TERMS = {
    **{"HP:0040280": 1.0, "HP:0040281": 0.895, "HP:0040282": 0.545},
    **{"HP:0040283": 0.17, "HP:0040284": 0.025, "HP:0040285": 0.0},
}
LOOKS_LIKE_GENE = r"[A-Z][-A-Z0-9.:]*(orf[0-9]+)?"


def read_associations(path: Path | str, ledger: Ledger, sets: bool = False) -> pd.DataFrame:
    """`gene other_ids disease title phenotype frequency class flag`, with "" for text that the file lacks.

    `other_ids` are joined by tabs. `phenotype` and `frequency` may be missing. `flag` is "" for a firm link,
    and otherwise says why it is not one. With `sets`, GMT is told by its content too.
    """
    text = read_text(path)
    if ".gmt" in Path(path).name.lower() or (sets and _looks_like_gmt(text)):
        rows = _from_gmt(text, path, ledger)
    else:
        rows = _from_table(parse_table(_with_hpo_header(text), path, ledger), path, ledger)
    nameless = rows["gene"].isin(["", "-"])
    ledger.count("rows without a gene dropped", nameless.sum())
    rows = rows[~nameless].reset_index(drop=True)
    if rows.empty:
        raise InputError("names no gene. Give a list of genes, or a table with a `gene` column.", path)
    names = {"gene": first_name(rows["gene"]), "other_ids": other_names(rows["gene"])}
    table = pd.DataFrame({**names, **{name: rows.get(name, value) for name, value in DEFAULTS.items()}})
    return table.astype({"phenotype": "str"})


def read_disease_titles(path: Path | str, ledger: Ledger) -> pd.Series:
    """The title of each disease id in HPO's phenotype.hpoa."""
    text = read_text(path)
    table = parse_table(text, path, ledger)
    disease, title = find_column(table, "databaseid|diseaseid"), find_column(table, "diseasename|title")
    if not disease or not title:
        raise InputError("lacks the columns database_id and disease_name. Use HPO's phenotype.hpoa.", path)
    ledger.facts.update(format="HPO annotations", release=first_match("^#(?:version|date):(.*)", text))
    return table.drop_duplicates(disease).set_index(disease)[title].rename("title").rename_axis("disease")


def _with_hpo_header(text: str) -> str:
    """Until 2023, HPO described its columns in a comment."""
    if not text.startswith("#Format:"):
        return text
    header, _, rows = text.removeprefix("#Format:").partition("\n")
    return header.strip().replace("<tab>", "\t") + "\n" + rows


def _looks_like_gmt(text: str) -> bool:
    rows = [line.rstrip().split("\t") for line in text[:200_000].strip().split("\n")[:20]]
    return all(len(row) > 2 for row in rows) and not any(column_rank(cell) is not None for cell in rows[0])


def _from_gmt(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    cells = Cells(text, path, "\t")
    if (short := cells.widths < 3).any():
        message = "a GMT row needs a name, a description and genes, separated by tabs. Mend it."
        raise InputError(message, path, cells.lines[short][0])
    ledger.facts["format"] = "GMT"
    ledger.count("rows read", len(cells.lines))
    rows = map(cells.row, range(len(cells.lines)))
    members = [(gene, name, name) for name, _, *genes in rows for gene in genes if gene]
    return pd.DataFrame(members, columns=["gene", "class", "title"], dtype="str")


def _from_table(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    if not has_header(table):
        return _from_list(table, ledger)
    if omim.is_omim(table):
        ledger.facts["format"] = "OMIM"
        return omim.from_omim(table)
    if omim.is_mim2gene(table):
        ledger.facts["format"] = "mim2gene_medgen"
        rows = omim.from_mim2gene(table)
        ledger.count("entries of genes, not diseases, skipped", len(table) - len(rows))
        return rows
    if find_column(table, "databaseid") and find_column(table, "hpoid"):
        raise InputError("names diseases but no genes. Use HPO's genes_to_phenotype.txt.", path)
    columns = {
        "disease": find_column(table, "diseaseid(forlink)?|disease(mim|omim|number)"),
        "title": find_column(table, "(disease|disorder)(name|title)?|title|phenotypes?"),
        "phenotype": find_column(table, "hpo(term)?id"),
        "class": find_column(table, "(disease|disorder)?class|(gene)?set(name)?|group|panel(name)?|level4"),
    }
    rows = pd.DataFrame(
        {name: table[column] for name, column in columns.items() if column}, index=table.index
    )
    rows = rows.assign(frequency=_frequencies(table), flag=_flags(table))
    if "disease" in rows:
        rows["disease"] = rows["disease"].str.replace(r"^(?:MIM:)?([0-9]{6})$", r"OMIM:\1", regex=True)
    if all(find_column(table, name) for name in ("genes", "omimid", "name", "class")):
        ledger.facts["format"] = "Goh's disease classes"
        symbols, entry, title = (table[find_column(table, name)] for name in ("genes", "omimid", "name"))
        return rows.assign(gene=omim.listed_symbols(symbols, entry), title=title)
    return _with_genes(rows, table)


def _with_genes(rows: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """Ids go before the symbol, which may have passed to another gene. A cell may list several genes."""
    main = gene_column(table)
    genes = table[main]
    if genes.str.contains("[,;]").any():
        return (
            rows.assign(gene=genes.str.split(r"\s*[,;]\s*", regex=True))
            .explode("gene")
            .astype({"gene": "str"})
        )
    ids = [
        name for name in table if name != main and column_rank(name) == ID and not re.match("(?i)omim", name)
    ]
    return rows.assign(gene=spell(*(table[name] for name in ids), genes))


def _from_list(table: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """Genes one to a line, perhaps with a class beside them; or run on, with commas or spaces between."""
    ledger.facts["format"] = "gene list"
    cells = pd.Series(table.to_numpy(object).ravel(), dtype="str")
    cells = cells[cells != ""]
    run_on = table.attrs["separator"] != "\t" and cells.str.fullmatch(LOOKS_LIKE_GENE).all()
    if len(table) == 1 or table.shape[1] == 1 or (run_on and not table[1].duplicated().any()):
        genes = cells.str.replace(r"\s+#.*", "", regex=True).str.split(r"[,;\s]+", regex=True).explode()
        return pd.DataFrame({"gene": genes[genes != ""].astype("str")})
    ledger.count("columns after the second ignored", table.shape[1] - 2)
    return pd.DataFrame({"gene": table[0], "class": table[1]})


def _frequencies(table: pd.DataFrame) -> pd.Series:
    """HPO writes 3/7, 40% or a frequency term."""
    shares = pd.Series(np.nan, index=table.index)
    for name in filter(None, (find_column(table, each) for each in ("frequency(raw)?", "frequencyhpo"))):
        shares = shares.fillna(table[name].map({text: _share(text) for text in table[name].unique()}))
    return shares.astype(float)


def _share(text: str) -> float:
    if counted := re.fullmatch(r"([0-9]{1,9})/([1-9][0-9]{0,8})", text):
        return int(counted[1]) / int(counted[2])
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?%", text):
        return float(text[:-1]) / 100
    return FREQUENCY_TERMS.get(text, np.nan)


def _flags(table: pd.DataFrame) -> pd.Series | str:
    if comment := find_column(table, "additionalinfofromgdsource"):
        return omim.ncbi_flags(table[comment])
    if kind := find_column(table, "associationtype"):
        return table[kind].map({"POLYGENIC": "susceptibility"}).fillna("")
    if rating := find_column(table, "gelstatus"):  # PanelApp: 3 and over is green
        return table[rating].map(dict.fromkeys("012", "provisional")).fillna("")
    return ""
