"""Results that the config no longer asks for, which would otherwise pass for current ones."""

import shutil
import time
from collections.abc import Collection
from pathlib import Path


def set_aside_dropped_methods(results: Path, study: str, methods: Collection[str]) -> None:
    """Move to `outdated/` the folders of methods that a study (`task/name`) has lost. Nothing is deleted."""
    for metrics in sorted((results / study).glob("*/metrics.tsv")):
        if metrics.parent.name not in methods:
            target = results / "outdated" / time.strftime("%Y-%m-%dT%H%M%S") / study
            target.mkdir(parents=True, exist_ok=True)
            shutil.move(metrics.parent, target)
