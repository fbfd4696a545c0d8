"""NCBI's taxonomy, and GO's taxon constraints."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pandas as pd
from pyarrow import ArrowInvalid, csv

from genelore.errors import InputError
from genelore.formats.text import read_text

# The cells of a .dmp file stand between bars, so every second column is a bar.
DUMP_COLUMNS = {
    "nodes.dmp": {"f0": "taxon", "f2": "parent", "f4": "rank"},
    "names.dmp": {"f0": "taxon", "f2": "name", "f6": "kind"},
    "merged.dmp": {"f0": "taxon", "f2": "successor"},
}
NOT_A_DUMP = "is not NCBI's nodes.dmp or taxdump.tar.gz, or is cut off. Fetch it again."


def read_taxdump(path: Path | str) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The tables of DUMP_COLUMNS, from NCBI's archive or from a nodes.dmp and the files beside it, if any."""
    tables = {name: pd.DataFrame(columns=list(columns.values())) for name, columns in DUMP_COLUMNS.items()}
    try:
        for name, file in _dump_files(Path(path)):
            columns = DUMP_COLUMNS[name]
            table = csv.read_csv(
                file,
                csv.ReadOptions(use_threads=False, autogenerate_column_names=True),
                csv.ParseOptions(delimiter="\t", quote_char=False),
                csv.ConvertOptions(include_columns=list(columns)),
            )
            tables[name] = table.to_pandas(use_threads=False).rename(columns=columns)
    except (ArrowInvalid, KeyError, EOFError, tarfile.TarError):
        raise InputError(NOT_A_DUMP, path) from None
    nodes, names, merged = tables.values()
    if nodes.empty or not pd.api.types.is_integer_dtype(nodes["parent"]):
        raise InputError(NOT_A_DUMP, path)
    return nodes, names, merged


def _dump_files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            for member in archive:
                if (name := Path(member.name).name) in DUMP_COLUMNS and (file := archive.extractfile(member)):
                    yield name, file
        return
    for name in DUMP_COLUMNS:
        if (beside := path if name == "nodes.dmp" else path.with_name(name)).is_file():
            with beside.open("rb") as file:
                yield name, file


def read_taxon_constraints(path: Path | str, groupings: Path | str) -> dict[tuple[int, ...], list[str]]:
    """The terms of `only_in_taxon.tsv` or `never_in_taxon.tsv`, by their clade or union of clades."""
    unions = {}
    for stanza in read_text(groupings).split("[Term]"):
        if union := re.search(r"^id: \S*Union\D(\d+)", stanza, re.MULTILINE):
            unions[union[1]] = re.findall(r"^union_of: NCBITaxon\D(\S+)", stanza, re.MULTILINE)

    def clades(taxon: str) -> list[int]:
        if taxon.isdigit():
            return [int(taxon)]
        if (number := re.sub(r"\D", "", taxon)) not in unions:
            raise InputError(
                f"does not define {taxon}. Use the groupings of the constraints' release.", groupings
            )
        return [clade for member in unions[number] for clade in clades(member)]

    terms: dict[tuple[int, ...], list[str]] = {}
    for term, taxon in re.findall(r"^(\w+:\d+)\t[^\t\n]*\tNCBITaxon\D(\S+)", read_text(path), re.MULTILINE):
        terms.setdefault(tuple(clades(taxon)), []).append(term)
    if not terms:
        raise InputError("has no row with a term, its name and a taxon such as NCBITaxon:2.", path)
    return terms
