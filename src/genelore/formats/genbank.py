"""The coding sequences of GenBank files, with their names, proteins and GO qualifiers."""

import io
import re
import warnings
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.descriptions import feature_description

ENDINGS = (".gb", ".gbk", ".gbff", ".genbank")
COLUMNS = ["gene", "symbol", "ids", "synonyms", "sequence", "go", "description"]


def is_genbank(text: str) -> bool:
    return bool(re.match(r"\s*LOCUS  ", text))


def check_last_record(text: str, path: Path | str) -> None:
    if not text.rstrip().endswith("//"):
        raise InputError("does not end in //, so it is cut off. Fetch it again.", path)


def parse_genbank(text: str, path: Path | str) -> pd.DataFrame:
    """One row per named CDS. `gene` is the locus tag where there is one; lists are joined by tabs."""
    from Bio.GenBank.Scanner import GenBankScanner

    check_last_record(text, path)
    scanner, rows = GenBankScanner(), []
    try:
        with warnings.catch_warnings(action="ignore"):
            for record in text.split("\n//")[:-1]:
                # Only the feature table is scanned, as the DNA is most of the file.
                scanner.set_handle(io.StringIO(record.partition("\nORIGIN")[0] + "\nORIGIN\n//\n"))
                scanner.find_start()
                scanner.parse_header()
                rows += [_row(pairs) for kind, _, pairs in scanner.parse_features() if kind == "CDS"]
    except (ValueError, AssertionError, IndexError) as error:
        raise InputError(f"is not valid GenBank ({error}). Fetch it again.", path) from None
    table = pd.DataFrame(rows, columns=COLUMNS, dtype="str")
    if not (table["gene"] != "").any():
        raise InputError("has no named CDS feature. Use an annotated GenBank file.", path)
    return table[table["gene"] != ""]


def _row(qualifiers: list[tuple[str, str | None]]) -> list[str]:
    def values(*keys: str) -> list[str]:
        found = (value for key in keys for name, value in qualifiers if name == key and value)
        return [value.strip('"').replace("\n", " ") for value in found]

    def first(*keys: str) -> str:
        return "".join(values(*keys)[:1])

    links = [link for link in values("db_xref") if re.match("GeneID|SGD|UniProtKB|HGNC|FLYBASE|TAIR", link)]
    return [
        first("locus_tag", "gene", "protein_id"),
        first("gene"),
        "\t".join(links + values("protein_id", "old_locus_tag")),
        "\t".join(values("gene_synonym")).replace(";", "\t"),
        first("translation").replace(" ", ""),
        "\t".join(values("GO_process", "GO_function", "GO_component")),
        feature_description(first("product"), first("note"), first("gene")),
    ]
