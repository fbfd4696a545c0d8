"""The features of GTF and GFF3 files."""

import re
from pathlib import Path

import pandas as pd

from genelore.formats.cells import Cells, sample_lines
from genelore.genes.names import ALIAS, ID, SYMBOL
from genelore.ledger import Ledger

GFF_ROW = r"([^\t]*\t){3}[0-9]+\t[0-9]+\t[^\t]*\t[-+.?]\t[012.]\t"
COLUMNS = {0: "chromosome", 3: "start", 4: "end", 8: "attributes"}
GENE_LINE = r"\n[^\t\n]*\t[^\t\n]*\t(?:\w+_)?gene\t[^\n]*"


def is_gff(text: str) -> bool:
    return bool(re.match(GFF_ROW, "".join(sample_lines(text, 1))))


def parse_gff(text: str, path: Path | str, ledger: Ledger, only_genes: bool = False) -> pd.DataFrame:
    """`chromosome start end attributes`. Gene lines are a fiftieth of a file, but UCSC's files have none."""
    text = text.partition("\n##FASTA")[0]
    kept = (only_genes and "".join(re.findall(GENE_LINE, f"\n{text}"))) or text
    features = Cells(kept, path, "\t", quotes=False).frame(COLUMNS).rename(columns=COLUMNS)
    ledger.facts["format"] = "GTF or GFF"
    ledger.count("rows read", len(features))
    return features if kept is text else features.set_axis([0] * len(features))  # The line numbers are lost.


def attribute(features: pd.DataFrame, key: str) -> pd.Series:
    pattern = rf'^(?:.*?;)??"?\s*{key}[ =]"*([^";]+).*$|^.*$'
    return features["attributes"].str.replace(pattern, r"\1", regex=True)


def gene_names(features: pd.DataFrame) -> list[tuple[pd.Series, int]]:
    """As `genes.names.Names`, the surest first."""
    gene_ids, tags, own_ids = (attribute(features, key) for key in ("gene_id", "locus_tag", "ID"))
    symbols, names = attribute(features, "gene_name"), attribute(features, "Name")
    entrez = features["attributes"].str.replace(r"^.*\bGeneID:([0-9]+).*$|^.*$", r"\1", regex=True)
    ids = gene_ids.mask(gene_ids == "", tags)
    symbols = symbols.mask(symbols == "", names)
    return [(ids.mask(ids == "", own_ids), ID), (symbols, SYMBOL), (entrez, ID), (own_ids, ALIAS)]


def top_features(features: pd.DataFrame) -> pd.Index:
    """For each feature, the label of the one that it is finally part of: a transcript's gene."""
    ids = attribute(features, "ID")
    lines = features.index.to_series().set_axis(ids)[~ids.duplicated().to_numpy()]
    parents = attribute(features, "Parent").str.replace(",.*", "", regex=True)
    parent_lines = parents.mask(parents == "").map(lines).fillna(features.index.to_series()).astype(int)
    for _ in range(3):  # CDS, transcript, gene
        parent_lines = parent_lines[parent_lines].set_axis(features.index)
    return pd.Index(parent_lines)
