"""Clus as pyclus ships it: one tree beside our CLUS-HMC, and a forest beside the ensemble."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

from benchmarks.speed.arff_studies import arff_files, arff_study
from benchmarks.speed.function_steps import one_fold, precisions
from benchmarks.speed.measure import CORES, Row, beside, measured
from genelore.errors import InputError
from genelore.function.clus_hmc import SIGNIFICANCE_LEVELS, WEIGHT_DECAY
from genelore.function.clustering_tree import FEWEST_GENES_IN_LEAF
from genelore.sources.fetch import fetch
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores

SETTINGS = f"""
[Hierarchical]
Type = DAG
HSeparator = /
WType = ExpAvgParentWeight
WParam = {WEIGHT_DECAY}
OptimizeErrorMeasure = PooledAUPRC
[Model]
MinimalWeight = {FEWEST_GENES_IN_LEAF}
[Output]
WritePredictions = Test
TrainErrors = No
[Data]
TestSet = test.arff
"""
TREE = f"""File = train.arff
PruneSet = valid.arff
[Tree]
FTest = {list(SIGNIFICANCE_LEVELS)}
"""
# The quicker of its two ensembles: bagging tries every attribute at every split.
FOREST = f"""File = train_and_valid.arff
[Ensemble]
Iterations = 50
EnsembleMethod = RForest
Optimize = Yes
NumberOfThreads = {CORES}
"""


def beside_clus_tree(name: str, folder: Path) -> Row:
    """Both sides are timed from the files to the test scores."""
    files = arff_files(name)
    (data, fold), ours = measured(lambda: _run_ours(files, "clus_hmc"))
    _, theirs = measured(lambda: _run_clus(files, folder, TREE, ["-XX:+UseSerialGC"], []))
    return beside(f"`clus_hmc` on {name}", ours, "Clus", theirs, **_accuracy(data, fold, folder, "Original"))


def beside_clus_forest(name: str, folder: Path) -> Row:
    """Clus is charged only for the time that it reports for growing the trees."""
    files = arff_files(name)
    (data, fold), ours = measured(lambda: _run_ours(files, "ensemble"))
    _run_clus(files, folder, FOREST, ["--add-opens=java.base/java.util=ALL-UNNAMED"], ["-forest"])
    theirs = {"seconds": float(re.findall(r"Induction Time: ([\d.]+)", (folder / "run.out").read_text())[0])}
    accuracy = _accuracy(data, fold, folder, "Forest with 50 trees")
    return beside(f"`ensemble` on {name}", ours, "a Clus forest of 50 trees", theirs, **accuracy)


def _run_ours(files: dict[str, str], method: str) -> tuple[FunctionData, FoldScores]:
    data, evidence = arff_study(files)
    return data, one_fold(data, evidence, method)


def _run_clus(
    files: dict[str, str], folder: Path, settings: str, for_java: list[str], for_clus: list[str]
) -> None:
    if not shutil.which("java"):
        raise InputError("Clus needs Java. Install a Java runtime, such as Debian's default-jre-headless.")
    texts = {part: Path(path).read_text() for part, path in files.items()}
    texts["train_and_valid"] = texts["train"].rstrip() + texts["valid"].partition("@DATA")[2]
    for part, text in texts.items():
        (folder / f"{part}.arff").write_text(text)
    (folder / "run.s").write_text(SETTINGS + settings)
    command = ["java", *for_java, "-jar", str(fetch("source:clus")), *for_clus, "run.s"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def _accuracy(data: FunctionData, fold: FoldScores, folder: Path, model: str) -> Row:
    header, _, rows = (folder / "run.test.pred.arff").read_text().partition("@DATA")
    position = {name: column for column, name in enumerate(re.findall(r"@ATTRIBUTE (.*\S) +\S+", header))}
    columns = [position[f"{model}-p-{term}"] for term in data.hierarchy.terms]
    theirs = np.loadtxt(rows.strip().splitlines(), delimiter=",", usecols=columns)
    return precisions(data, fold, theirs)
