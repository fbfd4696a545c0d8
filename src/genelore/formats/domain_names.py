"""What protein domains are called, for files of domains that give only accessions."""

import json
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES
from genelore.formats.grids import parse_grid
from genelore.formats.text import read_text
from genelore.ledger import Ledger

CURE = "Give a table with the accession first and the name last, such as Pfam-A.clans.tsv."


def read_domain_names(path: Path | str, ledger: Ledger) -> pd.Series:
    """By accession, from such a table, or from InterPro's entries in JSON with `accession`, `name` and `members`."""
    text = read_text(path)
    if text.startswith("["):
        names = _from_entries(text, path)
    else:
        grid = parse_grid(text, path, ledger, NO_CLUES)
        if grid.shape[1] < 2:
            raise InputError(f"has one column. {CURE}", path)
        names = dict(zip(grid.iloc[:, 0], grid.iloc[:, -1], strict=True))
    ledger.count("names read", len(names))
    return pd.Series(names, dtype="str")


def _from_entries(text: str, path: Path | str) -> dict[str, str]:
    try:
        entries = json.loads(text)
        return {key: entry["name"] for entry in entries for key in (entry["accession"], *entry["members"])}
    except (ValueError, KeyError, TypeError):
        raise InputError(f"is no list of InterPro entries. {CURE}", path) from None
