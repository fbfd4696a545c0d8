"""Write results/benchmarks/proteome_*.tsv. CAFA3's files must be in the folder that GENELORE_MIRROR names."""

import argparse
import sys
from pathlib import Path

import pandas as pd

from benchmarks.proteome.accuracy import cafa3_accuracy, species_accuracy
from benchmarks.proteome.cost import build_and_annotate, large_proteomes
from benchmarks.proteome.files import CAFA3_FILES, Built
from genelore.pipeline_files import PIPELINE
from genelore.sources.cache import mirror_copies
from genelore.tsv import read_result, write_table

PARTS = {
    "cost": build_and_annotate,
    "cafa3": cafa3_accuracy,
    "species": species_accuracy,
    "large": large_proteomes,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "--parts", nargs="+", choices=PARTS, default=list(PARTS), help="the others need `cost` first"
)
parser.add_argument("--searches", nargs="+", choices=["diamond", "words"], default=["diamond", "words"])
parser.add_argument("--folder", type=Path, default=PIPELINE / "results/work/proteome-benchmark")
parser.add_argument("--cores", type=int, default=2)
args = parser.parse_args()
if lacking := [name for name in CAFA3_FILES if not mirror_copies(name)]:
    print(f"The proteome tables stay as they are: GENELORE_MIRROR has no {', '.join(lacking)}.")
    sys.exit()
for search in args.searches:
    for part in args.parts:
        if (part, search) == ("large", "words"):
            continue  # After the search, the steps are the same.
        path = PIPELINE / "results/benchmarks" / f"proteome_{part}.tsv"
        rows = PARTS[part](Built(args.folder.absolute() / search, search, args.cores))
        rows.insert(0, "search", search)
        others = [read_result(path).query("search != @search")] if path.exists() else []
        write_table(pd.concat([*others, rows]).sort_values("search", kind="stable"), path, "%.4g")
