"""Time, memory and disk: of building the reference's model, and of E. coli after that."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.proteome.files import Built

COST_IN_LOG = re.compile(r"(Took|Its programs took) ([\d.]+) CPU seconds and ([\d.]+) GB")


def build_and_annotate(built: Built) -> pd.DataFrame:
    """Two runs in folders of their own, which share only the cache. A step that the cache spared has no row."""
    rows = _run(built, "build", "--until", "fit_reference") + _run(built, "ecoli")
    megabytes = (
        sum(built.file(name).stat().st_size for name in ("reference", "sample_homologs", "model")) / 1e6
    )
    return pd.DataFrame(rows).assign(
        cached_mb=lambda table: np.where(table["step"] == "all", megabytes, np.nan)
    )


def _run(built: Built, name: str, *arguments: str) -> list[dict[str, Any]]:
    folder = built.folder / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "config.yaml").write_text(json.dumps({"function": {"ecoli": built.study()}}))
    command = [
        str(Path(sys.executable).with_name("genelore")),
        "run",
        "--cores",
        str(built.cores),
        *arguments,
    ]
    start = time.monotonic()
    process = subprocess.Popen(
        command, cwd=folder, env=os.environ | {"GENELORE_CACHE": str(built.folder / "cache")}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"the run in {folder} failed")
    whole = {"cpu_seconds": usage.ru_utime + usage.ru_stime, "peak_gb": usage.ru_maxrss * 1024 / 1e9}
    rows = [{"run": name, "step": "all", **whole, "wall_seconds": time.monotonic() - start}]
    for log in sorted(folder.glob("results/logs/[fp]*/*/*.log"), key=lambda path: path.stat().st_mtime):
        for who, seconds, peak in (
            [] if "Taken from" in (text := log.read_text()) else COST_IN_LOG.findall(text)
        ):
            step = log.stem if who == "Took" else f"{log.stem}: DIAMOND"
            rows.append({"run": name, "step": step, "cpu_seconds": float(seconds), "peak_gb": float(peak)})
    return rows
