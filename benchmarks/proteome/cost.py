"""Time, memory and disk: of building the reference's model, of E. coli after that, and of large proteomes."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.proteome.files import Built
from genelore.function.reference.homologs import SURE_E_VALUE, WEAK_E_VALUE, Homologs
from genelore.function.reference.proteins import Reference

LARGE_SIZES, LARGE_TAXON = (10_000, 100_000), 40674  # mammals, which get the most terms
COST_IN_LOG = re.compile(r"(Took|Its programs took) ([\d.]+) CPU seconds and ([\d.]+) GB")


def build_and_annotate(built: Built) -> pd.DataFrame:
    """Two runs in folders of their own, which share only the cache. A step that the cache spared has no row."""
    rows = _run(built, _new_folder(built, "build", built.study()), "--until", "fit_reference")
    rows += _run(built, _new_folder(built, "ecoli", built.study()))
    megabytes = (
        sum(built.file(name).stat().st_size for name in ("reference", "sample_homologs", "model")) / 1e6
    )
    return pd.DataFrame(rows).assign(
        cached_mb=lambda table: np.where(table["step"] == "all", megabytes, np.nan)
    )


def large_proteomes(built: Built) -> pd.DataFrame:
    """All but DIAMOND's own work. The proteins are the reference's sample, repeated, with its hits in other species."""
    reference, homologs = (
        Reference.load(built.file("reference")),
        Homologs.load(built.file("sample_homologs")),
    )
    homologs = homologs.keeping(reference.species[homologs.rows] != reference.species[reference.sample, None])
    own = {"taxon": LARGE_TAXON, "trust_taxon": True, "features": {"proteins": {"sequences": "large.fasta"}}}
    rows = []
    for size in LARGE_SIZES:
        folder = _new_folder(built, f"{size} proteins", built.study() | own)
        chosen = np.random.default_rng(0).permutation(np.arange(max(LARGE_SIZES)) % len(reference.sample))[
            :size
        ]
        sequences = reference.sequences[reference.sample[chosen]]
        (folder / "large.fasta").write_text(
            "".join(f">p{row}\n{each}\n" for row, each in enumerate(sequences))
        )
        _write_replaying_diamond(folder / "bin", homologs[chosen])
        rows += [row for row in _run(built, folder) if not row["step"].endswith("DIAMOND")]
    return pd.DataFrame(rows)


def _write_replaying_diamond(folder: Path, homologs: Homologs) -> None:
    """A `diamond` that answers a search with these hits, and leaves all else to the real one."""
    folder.mkdir()
    proteins, places = np.nonzero(homologs.strength)
    hits = Homologs(*(part[proteins, places].astype(float) for part in vars(homologs).values()))
    percents = [100 * hits.similarity, 100 * hits.coverage, 100 * hits.coverage]
    e_values = np.where(hits.is_sure, SURE_E_VALUE, WEAK_E_VALUE)
    table = np.column_stack([proteins, hits.rows, *percents, hits.strength, e_values])
    np.savetxt(folder / "hits", table, "%.7g", "\t")
    replay, real = shlex.join(["cp", str(folder / "hits"), "hits"]), shlex.quote(str(shutil.which("diamond")))
    (folder / "diamond").write_text(f'#!/bin/sh\n[ "$1" = blastp ] && exec {replay}\nexec {real} "$@"\n')
    (folder / "diamond").chmod(0o755)


def _new_folder(built: Built, name: str, study: dict[str, Any]) -> Path:
    folder = built.folder / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "config.yaml").write_text(json.dumps({"function": {"proteome": study}}))
    return folder


def _run(built: Built, folder: Path, *arguments: str) -> list[dict[str, Any]]:
    name = folder.name
    command = [
        str(Path(sys.executable).with_name("genelore")),
        "run",
        "--cores",
        str(built.cores),
        *arguments,
    ]
    start = time.monotonic()
    path = os.pathsep.join([str(folder / "bin"), os.environ["PATH"]])
    environment = os.environ | {"GENELORE_CACHE": str(built.folder / "cache"), "PATH": path}
    process = subprocess.Popen(command, cwd=folder, env=environment)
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
