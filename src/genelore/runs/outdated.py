"""Results that the config no longer asks for, which would otherwise pass for current ones."""

import csv
import json
import shutil
import time
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path


def set_aside_outdated(
    results: Path, study: str, wanted: Collection[str], is_ours: Callable[[Path], bool]
) -> None:
    """Move to `outdated/` the method folders and the model of a study (`task/name`) that are not `wanted`."""
    folder = results / study
    method_files = [*folder.glob("*/metrics.tsv"), *folder.glob("*/partition.tsv")]
    method_folders = {file.parent for file in method_files if is_ours(file)}
    for path in {*method_folders, *filter(is_ours, folder.glob("model.npz"))}:
        if path.name not in wanted:
            set_aside(results, path)


def set_folders(sets_table: Path | str) -> list[str]:
    """The result folders that a disease study's `sets.tsv` names."""
    with Path(sets_table).open(encoding="utf-8", newline="") as file:
        folders = [row["folder"].removeprefix("'") for row in csv.DictReader(file, delimiter="\t")]
    return [folder for folder in folders if folder != "NA"]


def set_aside_lost_sets(results: Path, study: str, has_sets: bool, studies: Collection[str]) -> list[str]:
    """Move the folders of sets that a disease study once had, unless `studies` claim them. Return its sets."""
    table = results / "disease" / study / "sets.tsv"
    record = results / "work" / "disease" / study / "sets.json"
    if has_sets != table.exists():
        if has_sets:  # Its sets are yet to be listed.
            return []
        set_aside(results, table)
    current = set_folders(table) if has_sets else []
    earlier = json.loads(record.read_text()) if record.exists() else []
    for lost in set(earlier) - {*current, *studies}:
        if (folder := results / "disease" / lost).exists():
            set_aside(results, folder)
    if has_sets or record.exists():
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(current))
    return current


@cache
def outdated_folder(results: Path) -> Path:
    """Where this run puts the results that it finds outdated."""
    return results / "outdated" / time.strftime("%Y-%m-%dT%H%M%S")


def set_aside(results: Path, path: Path) -> None:
    """A folder joins those of its files that went before it."""
    if path.is_dir() and not path.is_symlink():
        for part in list(path.iterdir()):
            set_aside(results, part)
        path.rmdir()
    else:
        target = outdated_folder(results) / path.relative_to(results)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
