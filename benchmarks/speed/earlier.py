"""Whole runs of this checkout beside those of an earlier commit, on configs that both can read."""

import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from benchmarks.speed.genomes import write_tiny_study
from benchmarks.speed.measure import Row, beside
from benchmarks.speed.phenotypes import write_sets
from benchmarks.speed.workflow import PROGRAM, run

SETS = 32


@dataclass(frozen=True)
class Checkout:
    """A folder with the earlier commit, in which `make install` has run."""

    folder: Path

    @property
    def program(self) -> Path:
        return self.folder.absolute() / ".venv/bin/genelore"

    @property
    def commit(self) -> str:
        line = ["git", "rev-parse", "--short", "HEAD"]
        return subprocess.check_output(line, cwd=self.folder, text=True).strip()

    @property
    def example(self) -> dict[str, Any]:
        return yaml.safe_load((self.folder / "config/config.yaml").read_text())


def example(earlier: Checkout, folder: Path) -> Iterator[Row]:
    yield _both(f"the example of {earlier.commit}", earlier, folder, earlier.example)
    for path in ("results", "results/function/yeast/model.npz"):
        ours, theirs = (_megabytes(folder / side / "0" / path) for side in ("ours", "theirs"))
        sizes = {"metric": "megabytes", "value": ours, "peer": earlier.commit, "peer_value": theirs}
        yield {"work": f"`{path}` of that example", "interface": "disk", **sizes}


def tiny_study(earlier: Checkout, folder: Path) -> Iterator[Row]:
    yield _both("a study of 90 genes", earlier, folder, {"function": {"tiny": write_tiny_study(folder)}}, 3)


def disease_sets(earlier: Checkout, folder: Path) -> Iterator[Row]:
    """With the evidence of the example's disease study. Reading it counts."""
    (study,) = earlier.example["disease"].values()
    study |= {"known": {"sets": str(write_sets(SETS, folder))}, "methods": ["ensemble"]}
    yield _both(f"{SETS} disease sets in one run", earlier, folder, {"disease": {"sets": study}})


PARTS: dict[str, Callable[[Checkout, Path], Iterator[Row]]] = {
    "earlier_example": example,
    "earlier_tiny": tiny_study,
    "earlier_sets": disease_sets,
}


def _both(work: str, earlier: Checkout, folder: Path, config: dict[str, Any], repeats: int = 1) -> Row:
    """Each side's median run. Every run starts in an empty folder."""
    medians = {}
    for side, program in {"ours": PROGRAM, "theirs": earlier.program}.items():
        runs = [run(folder / side / str(repeat), config, program=program) for repeat in range(repeats)]
        medians[side] = sorted(runs, key=lambda usage: usage["seconds"])[repeats // 2]
    return beside(work, medians["ours"], earlier.commit, medians["theirs"])


def _megabytes(path: Path) -> float:
    """Links to the cache of downloads count as nothing."""
    return sum(file.lstat().st_size for file in [path, *path.rglob("*")]) / 1e6
