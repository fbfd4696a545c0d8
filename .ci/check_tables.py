"""Recomputes benchmark tables in a scratch folder, and fails if a figure has left its tolerance."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import yaml

from genelore.pipeline_files import PIPELINE
from genelore.tsv import read_result

STUDIES = {
    "function": ["cellcycle_GO", "eisen_GO", "cellcycle_paper", "eisen_paper"],
    "disease": ["goh_cardiovascular"],
}
TABLES = ["dtai_average_precision", "feng_data_sets", "feng_scores", "disease_classes"]
# Processors round differently, which moves a few genes across a threshold or a rank.
FUNCTION_TOLERANCE, DISEASE_TOLERANCE = 0.005, 0.025


def recompute(folder: Path, everything: bool) -> list[Path]:
    config = yaml.safe_load((PIPELINE / "benchmarks/config.yaml").read_text())
    targets = ["benchmarks"]
    if not everything:
        config |= {task: {name: config[task][name] for name in names} for task, names in STUDIES.items()}
        targets = [f"results/benchmarks/{table}.tsv" for table in TABLES]
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    run = [
        Path(sys.executable).with_name("genelore"),
        "run",
        f"--snakefile={PIPELINE / 'benchmarks/Snakefile'}",
    ]
    subprocess.run([*run, *targets], cwd=folder, check=True)
    return sorted(folder.glob("results/benchmarks/*.tsv"))


def departures(path: Path) -> pd.DataFrame:
    """The recomputed figures that the committed table lacks, or gives otherwise."""
    new, committed = (
        _figures(read_result(folder / path.name)) for folder in (path.parent, PIPELINE / "results/benchmarks")
    )
    both = new.merge(committed, how="left", on=list(new.columns[:-1]), suffixes=("", "_committed"))
    tolerance = FUNCTION_TOLERANCE if path.name.startswith(("dtai", "feng", "mixed")) else DISEASE_TOLERANCE
    moved = (both["figure"] - both["figure_committed"]).abs() / both["figure"].abs().clip(lower=1)
    print(f"{path.name}: {len(both)} figures, largest change {moved.max():.4f}, tolerance {tolerance}")
    return both[~(moved <= tolerance)]


def _figures(table: pd.DataFrame) -> pd.DataFrame:
    table = table.drop(columns="note", errors="ignore")
    keys = list(table.select_dtypes(exclude="number"))
    table["repeat"] = table.groupby(keys, dropna=False).cumcount()
    return table.melt([*keys, "repeat"], var_name="column", value_name="figure").dropna(subset="figure")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--all", action="store_true", help="every table, not just the part that CI has time for"
    )
    with tempfile.TemporaryDirectory() as scratch:
        found = [departures(path) for path in recompute(Path(scratch), parser.parse_args().all)]
    sys.exit("\n\n".join(table.to_string() for table in found if len(table)) or None)
