"""The records of UniProt's flat files, with their names, proteins and GO annotations."""

import io
import re
import warnings
from collections.abc import Collection
from pathlib import Path
from typing import Any

import pandas as pd
from xopen import xopen

from genelore.errors import InputError
from genelore.formats.descriptions import tidy_description
from genelore.formats.genbank import COLUMNS, check_last_record
from genelore.formats.text import CHUNK, unreadable_as_input_error
from genelore.ledger import Ledger

END = "\n//\n"


def is_swissprot(text: str) -> bool:
    return bool(re.match(r"\s*ID   \w+ .*\nAC   ", text))


def parse_swissprot(text: str, path: Path | str) -> pd.DataFrame:
    """One row per record, in the form of `parse_genbank` with a `taxon` added. `gene` is the accession."""
    from Bio import SwissProt

    check_last_record(text, path)
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = [_row(record) for record in SwissProt.parse(io.StringIO(text.strip() + "\n"))]
    except (ValueError, AssertionError, IndexError, KeyError) as error:
        raise InputError(f"is not a valid UniProt flat file ({error}). Fetch it again.", path) from None
    return pd.DataFrame(rows, columns=[*COLUMNS, "taxon"], dtype="str")


def is_swissprot_file(path: Path | str) -> bool:
    with unreadable_as_input_error(path), xopen(path, "rt", encoding="latin-1", threads=0) as file:
        return is_swissprot(file.read(1000))


def stream_swissprot(path: Path | str, evidence: Collection[str], ledger: Ledger) -> pd.DataFrame:
    """The records that have a GO term with one of the `evidence` codes. The whole file would fill gigabytes."""
    accepted = re.compile(rf"\nDR   GO; .*; (?:{'|'.join(evidence)}):")
    ledger.facts["format"] = "UniProt flat file"
    parts, unfinished = [], ""
    with unreadable_as_input_error(path), xopen(path, "rt", encoding="latin-1", threads=0) as file:
        while chunk := file.read(CHUNK):
            *records, unfinished = (unfinished + chunk).split(END)
            kept = list(filter(accepted.search, records))
            ledger.count("records without accepted evidence skipped", len(records) - len(kept))
            if kept:
                parts.append(parse_swissprot(END.join([*kept, ""]), path))
    if unfinished.strip():  # The last record lacks its line end, or is cut off.
        parts.append(parse_swissprot(unfinished, path))
    if not parts:
        raise InputError("has no protein with a GO term of accepted evidence. Set `evidence: all`.", path)
    return pd.concat(parts, ignore_index=True)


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
        tidy_description("".join(re.findall(r"Full=([^;{]*)", record.description)[:1])),
        "".join(record.taxonomy_id[:1]),
    ]
