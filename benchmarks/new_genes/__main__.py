"""Write results/benchmarks/{patients,few_known_genes,back_test}.tsv."""

import argparse
import time
from pathlib import Path

from benchmarks.new_genes.back_test import back_test
from benchmarks.new_genes.few_known_genes import few_known_genes
from benchmarks.new_genes.knowledge import Releases
from benchmarks.new_genes.patients import CASES, patients
from genelore.pipeline_files import PIPELINE
from genelore.tsv import write_table

TABLES = {"patients": patients, "few_known_genes": few_known_genes, "back_test": back_test}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
parser.add_argument(
    "--folder", type=Path, default=PIPELINE / "results/work/new-genes", help="keeps what was read"
)
args = parser.parse_args()
releases = Releases(args.folder)
for name in args.tables:
    start = time.process_time()
    if (table := TABLES[name](releases)) is None:
        print(f"{name}.tsv stays as it is: GENELORE_MIRROR has no {CASES}.")
    else:
        write_table(table, PIPELINE / "results/benchmarks" / f"{name}.tsv", "%.4g")
        print(f"{name}.tsv took {time.process_time() - start:.0f} CPU seconds.")
