"""Where genes and regions lie. All positions come out 1-based and inclusive, on chromosomes without "chr"."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats import gff
from genelore.formats.cells import Cells, find_separator, sample_lines
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.gene_columns import gene_columns
from genelore.formats.grids import read_sheet
from genelore.formats.namespaces import NAMESPACES
from genelore.formats.tables import Table, parse_table
from genelore.formats.text import first_match
from genelore.genes.names import PRODUCT, spell
from genelore.ledger import Ledger

REGION = r"\s*([\w.]+)\s*:\s*([0-9][0-9,_]*)\s*(?:-|\u2013|\.\.)\s*([0-9][0-9,_]*)\s*"
BED_ROW = r"\S+\s+[0-9]+\s+[0-9]+(\s|$)"
BUILD = r"\b(GRC[hm]\d+|hg\d\d)"
HUMAN_ACCESSIONS = {"23": "X", "24": "Y", "12920": "MT"}


def read_coordinates(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """`gene chromosome start end` from MANE or a like table, GTF, GFF3, or BED with names.

    `gene` is a spelling. A gene spans all its transcripts, and has a row for each chromosome that it lies on.
    """
    text = _without_track_lines(read_sheet(path, ledger, clues))
    if gff.is_gff(text):
        features = gff.parse_gff(text, path, ledger, only_genes=True)
        rows = _spans(features["chromosome"], features["start"], features["end"], path)
        rows["gene"] = spell(gff.gene_names(features.reset_index(drop=True))).array
    elif re.match(BED_ROW, "".join(sample_lines(text, 1))):
        rows = _from_bed(text, path, ledger)
    else:
        rows = _from_table(parse_table(text, path, "coordinates", ledger, clues))
    if build := first_match(f"(?m)^#.*?{BUILD}", text):
        ledger.facts["build"] = build
    rows = rows[rows["gene"] != ""]
    if rows.empty:
        raise InputError("names no gene. Use MANE's summary, a GTF, or a BED file with a name column.", path)
    return rows.groupby(["gene", "chromosome"], sort=False, as_index=False).agg(
        {"start": "min", "end": "max"}
    )


def is_unplaced(chromosomes: pd.Series) -> pd.Series:
    """Patches and alternative contigs have positions of their own, which no region of a chromosome reaches."""
    return chromosomes.str.contains(r"^(?:N[TW]_|K[INQVZ][0-9]|GL[0-9]|HG[0-9]|HSCHR)|_(?:ALT|FIX|RANDOM)$")


def is_region(text: str) -> bool:
    return bool(re.fullmatch(REGION, text))


def read_regions(source: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """`chromosome start end` from `chr:start-end` itself, or from a file of such lines or in BED format."""
    text = str(source) if is_region(str(source)) else _without_track_lines(read_sheet(source, ledger, clues))
    if not is_region("".join(sample_lines(text, 1))):
        return _from_bed(text, source, ledger).drop(columns="gene").reset_index(drop=True)
    lines = Cells(text, source, "\n").frame([0])[0]
    ledger.facts["format"] = "regions"
    ledger.count("rows read", len(lines))
    found = lines.astype(object).str.extract(f"^{REGION}$").fillna("").astype("str")
    return _spans(found[0], found[1], found[2], source).reset_index(drop=True)


def _without_track_lines(text: str) -> str:
    head = re.sub(r"(?im)^(?=track\s|browser\s|chrom\s+(chrom)?start\s)", "#", text[:10_000])
    return head + text[10_000:]


def _from_bed(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    table = Cells(text, path, find_separator(text)).frame(range(4))
    ledger.facts["format"] = "BED"
    ledger.count("rows read", len(table))
    spans = _spans(table[0], table[1], table[2], path)
    return spans.assign(start=spans["start"] + 1, gene=table[3].replace(".", ""))


def _from_table(table: Table) -> pd.DataFrame:
    places = {role: table.column(role) for role in ("chromosome", "start", "end")}
    if not all(places.values()):
        raise InputError(
            "is not MANE, GTF or BED, and lacks the columns chromosome, start and end.", table.path
        )
    columns = gene_columns(table, places.values())
    # Each of a gene's transcripts would give it another spelling.
    of_genes = {column: name for column, name in columns.items() if NAMESPACES[name].kind != PRODUCT}
    genes = table.spellings(of_genes or columns)
    for role, column in places.items():
        table.note(role, [column])
    chromosomes, starts, ends = (table.cells[column] for column in places.values())
    return _spans(chromosomes, starts, ends, table.path).assign(gene=genes)


def _spans(chromosomes: pd.Series, starts: pd.Series, ends: pd.Series, path: Path | str) -> pd.DataFrame:
    starts, ends = (cells.str.replace("[,_]", "", regex=True) for cells in (starts, ends))
    wrong = ~(starts.str.fullmatch("[0-9]{1,12}") & ends.str.fullmatch("[0-9]{1,12}"))
    if not wrong.any():
        starts, ends = starts.astype("int64"), ends.astype("int64")
        wrong = starts > ends
    if wrong.any():
        message = "expected a chromosome, a start and a later end, as in chr7:1000-2000 or a BED row."
        raise InputError(message, path, wrong.idxmax())
    names = chromosomes.map({name: _chromosome(name) for name in chromosomes.unique()})
    return pd.DataFrame({"chromosome": names, "start": starts, "end": ends})


def _chromosome(name: str) -> str:
    """chr7, 7 and RefSeq's NC_000007.14 are one chromosome."""
    if accession := re.fullmatch(r"NC_0+([0-9]{1,2}|12920)(\.[0-9]+)?", name):
        return HUMAN_ACCESSIONS.get(accession[1], accession[1])
    name = name.upper().removeprefix("CHR")
    return "MT" if name == "M" else name
