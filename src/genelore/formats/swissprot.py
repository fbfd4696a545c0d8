"""The records of UniProt's flat files, with their names, proteins and GO annotations."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.errors import InputError
from genelore.formats.genbank import COLUMNS


def is_swissprot(text: str) -> bool:
    return bool(re.match(r"\s*ID   \w+ .*\nAC   ", text))


def parse_swissprot(text: str, path: Path | str) -> pd.DataFrame:
    """One row per record, in the form of `parse_genbank`. `gene` is the accession."""
    from Bio import SwissProt

    if not text.rstrip().endswith("//"):
        raise InputError("does not end in //, so it is cut off. Fetch it again.", path)
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = [_row(record) for record in SwissProt.parse(io.StringIO(text.strip() + "\n"))]
    except (ValueError, AssertionError, IndexError, KeyError) as error:
        raise InputError(f"is not a valid UniProt flat file ({error}). Fetch it again.", path) from None
    return pd.DataFrame(rows, columns=COLUMNS, dtype="str")


def _row(record: Any) -> list[str]:
    def names(*keys: str) -> list[str]:
        found = [gene.get(key, []) for gene in record.gene_name[:1] for key in keys]
        listed = [name for value in found for name in ([value] if isinstance(value, str) else value)]
        return [name for text in listed if (name := re.sub(r"\s*(\{|ECO:).*", "", text))]

    notes = [link for link in record.cross_references if link[0] == "GO"]
    return [
        record.accessions[0],
        "".join(names("Name")),
        "\t".join([record.entry_name, *names("OrderedLocusNames")]),
        "\t".join([*names("Synonyms", "ORFNames"), *record.accessions[1:]]),
        record.sequence,
        "\t".join(f"{term} [Evidence {evidence.partition(':')[0]}]" for _, term, _, evidence in notes),
    ]
