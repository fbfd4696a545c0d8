"""Where genes and regions lie. All positions come out 1-based and inclusive, on chromosomes without "chr"."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.cells import Cells, find_separator, sample_lines
from genelore.formats.identifiers import ID, SYMBOL, column_rank, first_name, other_names, spell
from genelore.formats.tables import find_column, parse_table
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

REGION = r"\s*([\w.]+)\s*:\s*([0-9][0-9,_]*)\s*(?:-|\u2013|\.\.)\s*([0-9][0-9,_]*)\s*"
GTF_ROW = r"([^\t]*\t){3}[0-9]+\t[0-9]+\t[^\t]*\t[-+.?]\t[012.]\t"
BED_ROW = r"\S+\s+[0-9]+\s+[0-9]+(\s|$)"
BUILD = r"\b(GRC[hm]\d+|hg\d\d)"
HUMAN_ACCESSIONS = {"23": "X", "24": "Y", "12920": "MT"}


def read_coordinates(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`gene other_ids chromosome start end` from MANE or a like table, GTF, GFF3, or BED with names.

    A gene spans all its transcripts, and has a row for each chromosome that it lies on.
    """
    text = _without_track_lines(read_text(path))
    first = "".join(sample_lines(text, 1))
    if re.match(GTF_ROW, first):
        rows = _from_gtf(text, path, ledger)
    elif re.match(BED_ROW, first):
        rows = _from_bed(text, path, ledger)
    else:
        rows = _from_table(parse_table(text, path, ledger), path, ledger)
    if build := first_match(f"(?m)^#.*?{BUILD}", text):
        ledger.facts["build"] = build
    rows = rows[rows["gene"] != ""]
    if rows.empty:
        raise InputError("names no gene. Use MANE's summary, a GTF, or a BED file with a name column.", path)
    spans = rows.groupby(["gene", "chromosome"], sort=False, as_index=False).agg(
        {"start": "min", "end": "max"}
    )
    spans.insert(1, "other_ids", other_names(spans["gene"]))
    return spans.assign(gene=first_name(spans["gene"]))


def is_region(text: str) -> bool:
    return bool(re.fullmatch(REGION, text))


def read_regions(source: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`chromosome start end` from `chr:start-end` itself, or from a file of such lines or in BED format."""
    text = str(source) if is_region(str(source)) else _without_track_lines(read_text(source))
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


def _from_gtf(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """Only gene lines are kept, as they are a fiftieth of the file. UCSC's files have none."""
    gene_line = r"\n[^\t\n]*\t[^\t\n]*\t(?:\w+_)?gene\t[^\n]*"
    kept = "".join(re.findall(gene_line, f"\n{text}")) or text
    table = Cells(kept, path, "\t", quotes=False).frame([0, 3, 4, 8])
    if kept is not text:
        table = table.set_axis([0] * len(table))  # the line numbers are lost
    ledger.facts["format"] = "GTF or GFF"
    ledger.count("rows read", len(table))
    notes = table[8]
    names = [
        notes.str.extract(rf'(?:^|;)\s*{key}[ =]"?([^";]+)', expand=False).fillna("")
        for key in ("gene_id", "gene_name", "Name", "ID")
    ]
    return _spans(table[0], table[3], table[4], path).assign(gene=spell(*names))


def _from_table(table: pd.DataFrame, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    patterns = (
        "(grch3[78])?chr(om(osome)?)?(name|scaffoldname)?",
        "(chr|gene)?start(bp|position)?",
        "(chr|gene)?end(bp|position)?",
    )
    chromosome, start, end = (find_column(table, pattern) for pattern in patterns)
    names = [name for rank in (ID, SYMBOL) for name in table if column_rank(name) == rank]
    names = [name for name in names if not re.search("_(nuc|prot)$", name)]  # MANE's transcripts
    if not (chromosome and start and end and names):
        raise InputError("is not MANE, GTF or BED, and lacks the columns gene, chromosome, start, end.", path)
    if find_column(table, "manestatus"):
        ledger.facts["format"] = "MANE"
    spans = _spans(table[chromosome], table[start], table[end], path)
    return spans.assign(gene=spell(*(table[name] for name in names)))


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
