"""Which files in the results folder are genelore's to replace."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from genelore.errors import InputError
from genelore.runs.jobs import ERROR_PREFIX
from genelore.runs.journal import Entry, has_stamp
from genelore.runs.layout import BENCHMARKS, LOGS, OUTDATED, RESULTS, WORK, Studies

WritesPath = Callable[[str], bool]
"""Whether some rule's output or log has the form of a path."""


def is_result(path: str) -> bool:
    """Results are what users read, edit and keep. Intermediate files and logs are ours by their names alone."""
    return not path.startswith((f"{WORK}/", f"{LOGS}/", f"{BENCHMARKS}/"))


def files_of(output: str) -> list[str]:
    """The files that a job replaces at a result's path. In a folder these are the figures, and nothing else."""
    if Path(output).is_dir() and Path(output).name == "figures":
        return sorted(map(str, Path(output).glob("*.svg")))
    return [output] if os.path.lexists(output) else []


def foreign_files(output: str, entry: Entry | None) -> list[str]:
    """What a job would destroy at `output`, though genelore did not write it so."""
    if output.startswith(f"{BENCHMARKS}/"):  # They come with a clone, and git keeps them.
        return []
    if entry is None:
        return files_of(output)
    if entry.files is None:
        return []
    at_risk = [file for file in files_of(output) if file == output or file in entry.files]
    return [
        file for file in at_risk if not (file in entry.files and has_stamp(Path(file), entry.files[file]))
    ]


def refuse_foreign_files(outputs: Iterable[str], entries: dict[str, Entry]) -> None:
    if files := [file for output in outputs for file in foreign_files(output, entries.get(output))]:
        others = f" The same holds for {', '.join(files[1:6])}." if files[1:] else ""
        raise InputError(
            "the run would replace this file, which genelore did not write, or which was changed since. "
            f"Move it, rename it or delete it, or run in another folder.{others}",
            files[0],
        )


def refuse_inputs_among_outputs(inputs: Iterable[str], studies: Studies, writes: WritesPath) -> None:
    """Both a link and the file that it leads to can be replaced."""
    results = Path(RESULTS).resolve()
    for file in map(Path, inputs):
        for place in (file.parent.resolve() / file.name, file.resolve()):
            if not place.is_relative_to(results):
                continue
            path = Path(RESULTS, place.relative_to(results))
            may_be_written = not is_result(str(path)) or studies.includes(str(path))
            if may_be_written and any(writes(str(each)) for each in (path, *path.parents)):
                cure = f"Copy it to a place outside {RESULTS}/, and name the copy in the config."
                raise InputError(f"the config reads this file, but the run would replace it. {cure}", file)


def unrecorded_outputs(writes: WritesPath) -> list[str]:
    """The outputs and logs in a folder that genelore made before it kept a journal, or that lost its journal."""
    if not _shows_an_earlier_run():
        return []
    paths = map(str, Path(RESULTS).rglob("*"))
    return [path for path in paths if not path.startswith(f"{OUTDATED}/") and writes(path)]


def _shows_an_earlier_run() -> bool:
    signs = (b" CPU seconds and ", ERROR_PREFIX.encode(), b'"genelore": "')
    files = [*Path(RESULTS).glob("provenance.json"), *Path(LOGS).rglob("*.log")]
    return any(sign in file.read_bytes() for file in files if file.is_file() for sign in signs)
