"""Measure some parts of `results/benchmarks/speed.tsv`, or all, and keep the rows of the others."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.speed import peers, readers, references, sizes, workflow
from benchmarks.speed.genomes import COPIES
from benchmarks.speed.measure import CORES, Row
from genelore.storage import read_result, write_table

TABLE = Path("results/benchmarks/speed.tsv")
COLUMNS = [
    *("part", "work", "interface", "scale", "size", "seconds", "cpu_seconds", "gigabytes"),
    *(
        "peer",
        "peer_seconds",
        "peer_cpu_seconds",
        "speedup",
        "metric",
        "value",
        "peer_value",
        "difference",
        "note",
    ),
]
PARTS: dict[str, Callable[[Path], Iterable[Row]]] = {
    "peers": peers.rows,
    "references": references.rows,
    "example": workflow.example,
    "organisms": workflow.organisms,
    "readers": readers.rows,
    **{scale: partial(sizes.rows, scale) for scale in COPIES},
}


def measure_part(part: str) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(CORES):
        for row in PARTS[part](Path(folder)):
            print(row, flush=True)
            rows.append({"part": part, "interface": "library", "note": ""} | row)
    others = [read_result(TABLE).query("part != @part")] if TABLE.exists() else []
    table = pd.concat([*others, pd.DataFrame(rows, columns=COLUMNS)])
    write_table(
        table.sort_values("part", key=lambda parts: parts.map(list(PARTS).index), kind="stable"),
        TABLE,
        "%.4g",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    # Other tools take every core that they can see.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    for chosen in parser.parse_args().parts:
        measure_part(chosen)
