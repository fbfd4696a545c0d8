"""The library's steps of a function study, on the files and results of a finished run."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.speed.measure import CORES, Row, step
from benchmarks.speed.workflow import TRANSLATION
from genelore import load_results
from genelore.config.function import FunctionStudy
from genelore.evaluation.cafa import cafa_metrics, information_accretion
from genelore.evaluation.calibration import calibration_table
from genelore.evaluation.hierarchical import hierarchical_metrics
from genelore.evaluation.ranking import auroc, average_precision
from genelore.features.dense import DenseTable
from genelore.features.evidence import Evidence
from genelore.features.paralogs import paralog_groups, shared_words
from genelore.features.reading import read_evidence
from genelore.function import corrections
from genelore.function.registry import METHODS
from genelore.ledger import Ledger
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluate_function_method
from genelore.studies.function.lookup import Lookup
from genelore.studies.function.training import train_function_method

FOLD = 1
ON_ALL_TERMS = ("ensemble", "frequency", "neighbour_vote")
ON_LARGE_TERMS, LARGE_TERMS = ("flat", "clus_hmc", "network_logistic"), 10


def rows(folder: Path, study: FunctionStudy) -> Iterator[Row]:
    work = folder / "results/work/function/yeast"
    data = FunctionData.load(work / "labels.npz")
    evidence = Evidence.load(next(folder.glob("results/work/inputs/*/evidence.npz")))
    fold = FoldScores.load(work / f"trained/ensemble/{FOLD}")
    report = Study(
        "yeast", folder / "results/function/yeast", study.model_dump(exclude_none=True), METHODS, []
    )
    steps: dict[str, Callable[[], Any]] = {
        **{
            f"features: {name}": partial(read_evidence, feature.kind, folder / feature.file, Ledger())
            for name, feature in study.features.items()
        },
        "features: paralog groups": lambda: paralog_groups(shared_words(evidence)),
        "features: one dense table": lambda: DenseTable().fit(evidence),
        **{f"method: {method}": partial(one_fold, data, evidence, method) for method in ON_ALL_TERMS},
        **_scoring_steps(data, fold),
        "candidates for a term": lambda: load_results(report.folder).candidates(TRANSLATION),
        "export as GAF": lambda: load_results(report.folder).export("gaf", folder / "library.gaf"),
        "report: function": partial(
            function_section, report, data, Lookup.load(report.folder / "lookup.npz")
        ),
    }
    size = f"{len(data.genes):,} genes by {len(data.hierarchy):,} terms"
    yield from (step(name, size, run) for name, run in steps.items())
    few, size = _largest_processes(data), f"{len(data.genes):,} genes by {LARGE_TERMS} terms"
    for method in ON_LARGE_TERMS:
        yield step(f"method: {method}, {LARGE_TERMS} terms", size, partial(one_fold, few, evidence, method))


def one_fold(data: FunctionData, evidence: Evidence, method: str) -> FoldScores:
    """Fit outside the first fold, and score it."""
    return train_function_method(data, evidence, method, {}, FOLD, 0, CORES)[0]


def precisions(data: FunctionData, fold: FoldScores, peer_scores: np.ndarray) -> Row:
    truth = data.truth[fold.rows].toarray()
    ours, theirs = average_precision(truth, fold.scores), average_precision(truth, peer_scores)
    return {"metric": "ap_micro", "value": ours, "peer_value": theirs}


def _largest_processes(data: FunctionData) -> FunctionData:
    genes = data.labels.sum(axis=0) * (data.hierarchy.aspects == "process")
    terms = np.sort(np.argsort(-genes, kind="stable")[:LARGE_TERMS])
    annotated = data.annotated_aspects[:, data.hierarchy.aspect_of_term[terms[:1]]]
    return replace(
        data, hierarchy=data.hierarchy.subset(terms), labels=data.labels[:, terms], annotated=annotated
    )


def _scoring_steps(data: FunctionData, fold: FoldScores) -> dict[str, Callable[[], Any]]:
    hierarchy, scores, labels = data.hierarchy, fold.scores, data.truth[fold.rows].toarray()
    return {
        "correction: node_interaction": partial(corrections.node_interaction, hierarchy, scores),
        "correction: tpr_dag": partial(corrections.tpr_dag, hierarchy, scores),
        "correction: top_down": partial(hierarchy.cap, scores),
        "metric: hierarchical": lambda: hierarchical_metrics(labels, scores >= fold.thresholds[:, None]),
        "metric: average precision": partial(average_precision, labels, scores),
        "metric: AUROC": partial(auroc, labels, scores),
        "metric: CAFA": lambda: cafa_metrics(labels, scores, information_accretion(hierarchy, labels)),
        "metric: calibration": partial(calibration_table, labels, scores),
        "metric: all for function, with intervals": partial(evaluate_function_method, data, fold, 0),
    }
