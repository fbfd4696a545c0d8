"""A ledger for each of a study's inputs, and the `inputs.tsv` that they become."""

import json
from collections import defaultdict
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from genelore.ledger import Ledger

Ledgers = dict[str, Ledger]


def continued(ledgers: Ledgers | None = None) -> Ledgers:
    """A copy to go on counting in, which opens a ledger for any new name."""
    return defaultdict(Ledger, deepcopy(ledgers or {}))


def save_ledgers(ledgers: Ledgers, path: Path | str) -> None:
    Path(path).write_text(json.dumps({name: asdict(ledger) for name, ledger in ledgers.items()}))


def load_ledgers(path: Path | str) -> Ledgers:
    return {name: Ledger(**fields) for name, fields in json.loads(Path(path).read_text()).items()}


def inputs_table(ledgers: Ledgers) -> pd.DataFrame:
    """`input what count detail`: a row for each fact about an input, each count with examples, and each warning."""
    rows: list[tuple[str, str, int | None, str]] = []
    for name, ledger in ledgers.items():
        rows += [(name, what, None, fact) for what, fact in ledger.facts.items()]
        rows += [
            (name, what, count, ", ".join(ledger.examples[what])) for what, count in ledger.counts.items()
        ]
        rows += [(name, "warning", None, warning) for warning in ledger.warnings]
    return pd.DataFrame(rows, columns=["input", "what", "count", "detail"]).astype({"count": "Int64"})
