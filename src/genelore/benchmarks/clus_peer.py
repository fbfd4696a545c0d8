"""Our CLUS-HMC beside Clus itself, with the same settings and the same scorer."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.benchmarks.timing import cpu_timed, speed_row
from genelore.errors import InputError
from genelore.evaluation.ranking import average_precision
from genelore.function.clus_hmc import SIGNIFICANCE_LEVELS, WEIGHT_DECAY
from genelore.function.clustering_tree import FEWEST_GENES_IN_LEAF
from genelore.studies.function.from_arff import TEST_FOLD, prepare_arff
from genelore.studies.function.training import fit_method, score_fold

SETTINGS = f"""
[Data]
File = train.arff
PruneSet = valid.arff
TestSet = test.arff
[Hierarchical]
Type = DAG
HSeparator = /
WType = ExpAvgParentWeight
WParam = {WEIGHT_DECAY}
OptimizeErrorMeasure = PooledAUPRC
[Tree]
FTest = {list(SIGNIFICANCE_LEVELS)}
[Model]
MinimalWeight = {FEWEST_GENES_IN_LEAF}
[Output]
WritePredictions = Test
TrainErrors = No
"""


def compare_with_clus(study: str, files: Mapping[str, str], jar: str) -> pd.DataFrame:
    """Both sides are timed from the files to the test scores."""

    def run_ours() -> tuple:
        data, evidence, _ = prepare_arff(files, None, 0)
        learner = fit_method(data, evidence, "clus_hmc", {}, TEST_FOLD, seed=0)
        return data, score_fold(learner, data, evidence, TEST_FOLD)

    (data, ours), our_seconds = cpu_timed(run_ours)
    with tempfile.TemporaryDirectory() as folder:
        predictions, peer_seconds = cpu_timed(lambda: _run_clus(files, jar, Path(folder)))
        theirs = _read_scores(predictions, data.hierarchy.terms)
    truth = data.truth[ours.rows].toarray()
    precisions = {
        "peer_ap": average_precision(truth, theirs),
        "genelore_ap": average_precision(truth, ours.scores),
    }
    return pd.DataFrame([speed_row(f"clus_hmc on {study}", "Clus", peer_seconds, our_seconds) | precisions])


def _run_clus(files: Mapping[str, str], jar: str, folder: Path) -> Path:
    if not shutil.which("java"):
        raise InputError("Clus needs Java. Install a Java runtime, such as Debian's default-jre-headless.")
    for part, path in files.items():
        shutil.copy(path, folder / f"{part}.arff")
    (folder / "run.s").write_text(SETTINGS)
    command = ["java", "-XX:+UseSerialGC", "-jar", str(Path(jar).resolve()), "run.s"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "run.test.pred.arff"


def _read_scores(predictions: Path, terms: np.ndarray) -> np.ndarray:
    header, _, rows = predictions.read_text().partition("@DATA")
    position = {name: column for column, name in enumerate(re.findall(r"@ATTRIBUTE (\S+)", header))}
    return np.loadtxt(
        rows.strip().splitlines(), delimiter=",", usecols=[position[f"Original-p-{t}"] for t in terms]
    )
