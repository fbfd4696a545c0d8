"""Fitting a method on the genes outside a fold, and scoring those inside it."""

from dataclasses import replace
from typing import Any

import numpy as np

from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner
from genelore.function.registry import METHODS
from genelore.studies.function.data import UNANNOTATED_FOLD, FunctionData
from genelore.studies.function.fold_scores import FoldScores


def train_function_method(
    data: FunctionData,
    evidence: Evidence,
    method: str,
    options: dict[str, Any],
    fold: int,
    seed: int,
    threads: int = 1,
) -> tuple[FoldScores, FunctionLearner]:
    """The fold's scores, and the learner that gave them."""
    learner = METHODS[method].learner_class()(hierarchy=data.hierarchy, **options)
    settings = {"random_state": seed, "n_jobs": threads}
    learner.set_params(**{name: value for name, value in settings.items() if name in learner.get_params()})
    training, scored = data.training_rows(fold), data.scored_rows(fold)
    learner.fit(evidence[training], data.labels[training], **data.fit_arguments(training))
    scores = learner.predict_proba(evidence[scored]) if len(scored) else np.empty((0, len(data.hierarchy)))
    source_weights = getattr(learner, "source_weights_", None)
    fold_scores = FoldScores.of_fold(scored, scores, learner.threshold_, source_weights)
    if fold == UNANNOTATED_FOLD and hasattr(learner, "leave_one_out_"):
        fold_scores = replace(fold_scores, leave_one_out=data.to_all_genes(training) @ learner.leave_one_out_)
    return fold_scores, learner


def train_function_model(
    data: FunctionData, evidence: Evidence, method: str, options: dict[str, Any], seed: int, threads: int = 1
) -> tuple[FoldScores, FunctionLearner]:
    """The model to save: it learns from all annotated genes, and scores the others."""
    return train_function_method(data, evidence, method, options, UNANNOTATED_FOLD, seed, threads)
