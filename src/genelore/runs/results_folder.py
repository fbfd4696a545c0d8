"""Keeping the results folder true through a run: all that it holds at any moment fits together."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from genelore.runs.journal import JOURNAL, Entry, Journal, has_stamp, stamp_of
from genelore.runs.layout import RESULTS, Studies
from genelore.runs.outdated import outdated_folder, set_aside
from genelore.runs.ownership import (
    WritesPath,
    files_of,
    foreign_files,
    is_result,
    refuse_foreign_files,
    unrecorded_outputs,
)


@dataclass(frozen=True)
class Step:
    """A job, as far as the folder needs to know it."""

    outputs: list[str]
    inputs: list[str]
    parameters: list[object]

    @property
    def settings(self) -> str:
        return hashlib.sha256(repr([sorted(self.inputs), self.parameters]).encode()).hexdigest()[:16]


class ResultsFolder:
    def __init__(self, studies: Studies, writes: WritesPath) -> None:
        self.studies, self.writes = studies, writes
        self.journal = Journal()
        self.cleared: set[str] = set()
        self.superseded: list[str] = []
        """Results that were set aside just as genelore wrote them, and so can go once they are made again."""
        self.others_figures: set[str] = set()

    def is_current(self, step: Step) -> bool:
        """Whether the step's outputs were made with these settings, and are still as they were made."""
        settings, entries = step.settings, self.journal.entries
        return all(
            path in entries and entries[path].settings == settings and not foreign_files(path, entries[path])
            for path in step.outputs
        )

    def wrote(self, path: Path) -> bool:
        return str(path) in self.journal.entries

    def make_way(self, outputs: Iterable[str], logs: Iterable[str]) -> None:
        """Before jobs are run: refuse if they would destroy a user's file, else set aside what they outdate."""
        outputs = [path for path in outputs if path not in self.cleared]
        entries = self.journal.entries
        if not JOURNAL.exists():
            entries |= dict.fromkeys(unrecorded_outputs(self.writes), Entry())
        refuse_foreign_files([*outputs, *logs], entries)
        if not self.cleared:
            self.journal.rewrite()
        if any(map(is_result, outputs)):
            outputs += self._results_of_unknown_origin()
        self.cleared.update(outputs)
        outdated = self.journal.downstream_of(outputs) & entries.keys()
        self.journal.record({path: self._outdate(path, entries[path]) for path in outdated})

    def _results_of_unknown_origin(self) -> list[str]:
        """Those of a killed job, or from before the journal. They may not fit what is about to be made."""
        unknown = [path for path, entry in self.journal.entries.items() if entry.files is None]
        return [path for path in unknown if is_result(path) and path not in self.cleared]

    def _outdate(self, path: str, entry: Entry) -> Entry:
        """The results of another config's study stay, with their own provenance."""
        if not is_result(path) or not self.studies.includes(path):
            return replace(entry, settings=None)
        if entry.files is None:
            files = files_of(path)
        else:
            files = [file for file, stamp in entry.files.items() if has_stamp(Path(file), stamp)]
            self.superseded += files
        for file in files:
            set_aside(Path(RESULTS), Path(file))
        return replace(entry, settings=None, files=entry.files or {})

    def start(self, outputs: list[str], logs: list[str]) -> None:
        self.others_figures.update(
            file
            for path in outputs
            if is_result(path) and self._is_first_try(path)
            for file in files_of(path)
        )
        self.journal.record(dict.fromkeys([*outputs, *logs], Entry()))

    def _is_first_try(self, path: str) -> bool:
        return self.journal.entries.get(path) != Entry()

    def finish(self, step: Step) -> None:
        self.journal.record(
            {path: Entry(step.settings, step.inputs, self._stamps(path)) for path in step.outputs}
        )

    def _stamps(self, path: str) -> dict[str, dict] | None:
        if not is_result(path):
            return None
        return {file: stamp_of(Path(file)) for file in files_of(path) if file not in self.others_figures}

    def drop_superseded(self) -> None:
        """After a run that succeeded. A result without a successor stays, and its provenance with it."""
        kept = outdated_folder(Path(RESULTS))
        replaced = {kept / Path(file).relative_to(RESULTS) for file in self.superseded if Path(file).exists()}
        remaining = {path for path in kept.rglob("*") if not path.is_dir()} - replaced
        for file in replaced:
            is_needed = file.name == "provenance.json" and any(
                file.parent in path.parents for path in remaining
            )
            if not is_needed:
                file.unlink(missing_ok=True)
        for folder in [*sorted(kept.rglob("*"), reverse=True), kept, kept.parent]:
            with suppress(OSError):  # Only empty folders go.
                folder.rmdir()
