"""Parsed inputs that studies share, and the `inputs.tsv` that accounts for them."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.ledger import Ledger


def save_parsed(parsed: Any, ledger: Ledger, folder: Path | str) -> None:
    """Save an `Ontology` or `Evidence` with the ledger of its reading."""
    parsed.save(Path(folder, "parsed.npz"))
    Path(folder, "ledger.json").write_text(json.dumps(asdict(ledger)))


def load_parsed(kind: Any, folder: Path | str) -> tuple[Any, Ledger]:
    ledger = Ledger(**json.loads(Path(folder, "ledger.json").read_text()))
    return kind.load(Path(folder, "parsed.npz")), ledger


def inputs_table(ledgers: dict[str, Ledger]) -> pd.DataFrame:
    """`input what count detail`: a row for each fact about an input, and for each count, with examples."""
    rows: list[tuple[str, str, int | None, str]] = []
    for name, ledger in ledgers.items():
        rows += [(name, what, None, fact) for what, fact in ledger.facts.items()]
        rows += [
            (name, what, count, ", ".join(ledger.examples[what])) for what, count in ledger.counts.items()
        ]
    return pd.DataFrame(rows, columns=["input", "what", "count", "detail"]).astype({"count": "Int64"})
