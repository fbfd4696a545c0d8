"""The record, inside the results folder, of what genelore wrote there and from what.

Snakemake keeps its own record in `.snakemake/`, which a copy of the results leaves behind.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from genelore.runs.layout import RESULTS
from genelore.sources.cache import checksum

JOURNAL = Path(RESULTS, ".journal.jsonl")


@dataclass(frozen=True)
class Entry:
    """What is known of one output or log."""

    settings: str | None = None
    """A hash of the job's parameters and input paths. None until the job ends, and again once it is outdated."""
    inputs: list[str] = field(default_factory=list)
    files: dict[str, dict] | None = None
    """Each file of a result with its stamp. None where nobody saw the writing end, so any content may be ours."""


def stamp_of(file: Path) -> dict:
    return {"sha256": checksum(file), "size": file.stat().st_size, "modified": file.stat().st_mtime_ns}


def has_stamp(file: Path, stamp: dict) -> bool:
    """The content decides, since a copy has a new date. The date only saves reading the file."""
    if not file.is_file() or file.stat().st_size != stamp["size"]:
        return False
    return file.stat().st_mtime_ns == stamp["modified"] or checksum(file) == stamp["sha256"]


class Journal:
    """A line of JSON for each change, so that a killed run loses nothing. A path's last line holds."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        for line in JOURNAL.read_bytes().splitlines() if JOURNAL.exists() else []:
            with suppress(ValueError):  # A full disk can cut the last line short.
                path, entry = json.loads(line)
                self.entries[path] = Entry(**entry)

    def record(self, entries: dict[str, Entry]) -> None:
        self.entries |= entries
        with JOURNAL.open("a") as file:
            file.write(_lines(entries))

    def rewrite(self) -> None:
        """Drop the lines that no longer hold."""
        JOURNAL.parent.mkdir(exist_ok=True)
        scratch = JOURNAL.with_suffix(".new")
        scratch.write_text(_lines(self.entries))
        scratch.replace(JOURNAL)

    def downstream_of(self, paths: list[str]) -> set[str]:
        """`paths`, and all that was made from them."""
        made_from: dict[str, list[str]] = {}
        for output, entry in self.entries.items():
            for path in entry.inputs:
                made_from.setdefault(path, []).append(output)
        reached, waiting = set(), list(paths)
        while waiting:
            if (path := waiting.pop()) not in reached:
                reached.add(path)
                waiting += made_from.get(path, [])
        return reached


def _lines(entries: dict[str, Entry]) -> str:
    return "".join(json.dumps([path, asdict(entry)]) + "\n" for path, entry in entries.items())
