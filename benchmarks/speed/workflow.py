"""Whole runs of `genelore`, and their jobs as the logs record them."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from benchmarks.speed.genomes import write_organism
from benchmarks.speed.measure import CORES, Row, measured
from benchmarks.speed.phenotypes import write_patients
from genelore.config.model import EXAMPLE
from genelore.tsv import read_result

PROGRAM = Path(sys.executable).with_name("genelore")
ORGANISMS, COHORTS = ("fly", "worm", "arabidopsis"), (1, 100, 1000)
TRANSLATION, A_GENE = "GO:0006412", "YAL001C"
JOB_USAGE = re.compile(r"Took ([\d.]+) CPU seconds and ([\d.]+) GB")
# Folds, batches of terms and hashes, over which a step's jobs are summed.
JOB_DETAIL = re.compile(r"/[0-9a-f]{12}.*|(\.\d+)?\.log$")


def command(folder: Path, *arguments: str, repeats: int = 1, program: Path = PROGRAM) -> Row:
    line = [str(program), *arguments]
    _, usage = measured(
        lambda: subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL), repeats
    )
    return usage | {"interface": "workflow"}


def run(folder: Path, config: dict[str, Any], *arguments: str, program: Path = PROGRAM) -> Row:
    """Downloads are not timed."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command(folder, "run", "download", "--quiet=all", program=program)
    return command(folder, "run", *arguments, f"--cores={CORES}", "--quiet=all", program=program)


def questions(folder: Path) -> Iterator[Row]:
    """The commands that read the finished study `yeast`."""
    lines = {
        "`genelore candidates` for a term": ["candidates", f"--term={TRANSLATION}"],
        "`genelore candidates` for a gene": ["candidates", f"--gene={A_GENE}"],
        "`genelore export` as GAF": ["export", "--format=gaf", "--output=out.gaf"],
        "`genelore export` for CAFA": ["export", "--format=cafa", "--output=out.tsv"],
    }
    for work, line in lines.items():
        yield {"work": work} | command(folder, *line, "results/function/yeast")


def jobs(folder: Path) -> Iterator[Row]:
    """For each step, its jobs' CPU seconds together, and the most memory that one took."""
    logs = folder / "results" / "logs"
    found = pd.DataFrame(
        (
            (JOB_DETAIL.sub("", str(log.relative_to(logs))), float(usage[1]), float(usage[2]))
            for log in sorted(logs.rglob("*.log"))
            if "downloads" not in log.parts and (usage := JOB_USAGE.search(log.read_text()))
        ),
        columns=["work", "cpu_seconds", "gigabytes"],
    )
    steps = found.groupby("work").agg({"cpu_seconds": "sum", "gigabytes": "max"})
    yield from steps.reset_index().assign(interface="job").to_dict("records")


def example(folder: Path) -> Iterator[Row]:
    config = yaml.safe_load(EXAMPLE.read_text())
    yield {"work": "the example"} | run(folder, config)
    yield {"work": "the example, up to date"} | command(folder, "run", "--quiet=all", repeats=3)
    yield {"work": "`genelore --help`"} | command(folder, "--help", repeats=3)
    yield {"work": "`genelore check` on the example"} | command(folder, "check")
    yield from questions(folder)
    yield from jobs(folder)
    predict = ["results/function/yeast/model.npz", "--output=new.tsv.gz", f"--cores={CORES}"]
    for name, file in {"expression": "yeast.txt", "proteins": "*.zip"}.items():
        predict.append(f"--feature={name}={next(folder.glob(f'results/work/downloads/*/{file}'))}")
    yield {"work": "`genelore predict` on all yeast genes"} | command(folder, "predict", *predict)


def organisms(parent: Path) -> Iterator[Row]:
    """Organisms that played no part in development, each on a random third of its annotated genes."""
    for organism in ORGANISMS:
        (folder := parent / organism).mkdir()
        metrics = f"results/function/{organism}/metrics.tsv"
        usage = run(folder, {"function": {organism: write_organism(organism, folder)}}, metrics)
        fmax = read_result(folder / metrics).query("metric == 'fmax'").set_index("method")["value"]
        baseline = fmax.drop("ensemble").idxmax()
        accuracy = {
            "metric": "fmax",
            "value": fmax["ensemble"],
            "peer": baseline,
            "peer_value": fmax[baseline],
        }
        yield {"work": organism} | usage | accuracy


def patients(folder: Path) -> Iterator[Row]:
    """The first run also reads the genome, which the cohorts then share."""
    for count in COHORTS:
        config = {"disease": {f"cohort_{count}": {"patients": str(write_patients(count, folder))}}}
        work = "a first patient" if count == 1 else f"then a cohort of {count:,}"
        yield {"work": work} | run(folder, config)
