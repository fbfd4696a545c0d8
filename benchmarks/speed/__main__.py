"""Measure some parts of `results/benchmarks/speed.tsv`, or all, and keep the rows of the others."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.speed import earlier, embeddings, peers, readers, references, sizes, workflow
from benchmarks.speed.genomes import COPIES
from benchmarks.speed.measure import CORES, Row
from genelore.tsv import read_result, write_table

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
    "patients": workflow.patients,
    "readers": readers.rows,
    **{scale: partial(sizes.rows, scale) for scale in COPIES},
}
ON_REQUEST = {
    "embeddings": partial(embeddings.rows, "cpu"),
    "embeddings_gpu": partial(embeddings.rows, "cuda"),
}
ORDER = [*PARTS, *ON_REQUEST, *earlier.PARTS]


def measure_part(part: str, measure: Callable[[Path], Iterable[Row]]) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(CORES):
        for row in measure(Path(folder)):
            print(row, flush=True)
            rows.append({"part": part, "interface": "library", "note": ""} | row)
    others = [read_result(TABLE).query("part != @part")] if TABLE.exists() else []
    table = pd.concat([*others, pd.DataFrame(rows, columns=COLUMNS)])
    write_table(
        table.sort_values("part", key=lambda parts: parts.map(ORDER.index), kind="stable"),
        TABLE,
        "%.4g",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=ORDER, help="default: all but the embeddings")
    parser.add_argument(
        "--earlier",
        type=Path,
        metavar="CHECKOUT",
        help="for the parts earlier_*: a checkout of an earlier commit, in which `make install` has run",
    )
    args = parser.parse_args()
    if args.earlier:
        PARTS |= {part: partial(rows, earlier.Checkout(args.earlier)) for part, rows in earlier.PARTS.items()}
    if lacking := [part for part in args.parts or () if part not in PARTS | ON_REQUEST]:
        parser.error(f"{' and '.join(lacking)} can be measured only with --earlier")
    # Other tools take every core that they can see.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    for chosen in args.parts or PARTS:
        measure_part(chosen, (PARTS | ON_REQUEST)[chosen])
