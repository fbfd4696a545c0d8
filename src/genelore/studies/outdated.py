"""Results that the config no longer asks for, which would otherwise pass for current ones."""

import shutil
import time
from collections.abc import Collection
from pathlib import Path


def set_aside_outdated(results: Path, study: str, wanted: Collection[str]) -> None:
    """Move to `outdated/` the method folders and the model of a study (`task/name`) that are not `wanted`."""
    folder = results / study
    method_files = [*folder.glob("*/metrics.tsv"), *folder.glob("*/partition.tsv")]
    for path in {*(file.parent for file in method_files), *folder.glob("model.npz")}:
        if path.name not in wanted:
            target = results / "outdated" / time.strftime("%Y-%m-%dT%H%M%S") / study
            target.mkdir(parents=True, exist_ok=True)
            shutil.move(path, target)
