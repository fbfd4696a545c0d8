"""Fitting a method on the genes outside a fold, and scoring those inside it."""

from pkgutil import resolve_name
from typing import Any

import numpy as np

from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner
from genelore.function.registry import METHODS
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores


def fit_method(
    data: FunctionData,
    evidence: Evidence,
    method: str,
    options: dict[str, Any],
    fold: int,
    seed: int,
    threads: int = 1,
) -> FunctionLearner:
    learner = resolve_name(METHODS[method])(hierarchy=data.hierarchy, **options)
    settings = {"random_state": seed, "n_jobs": threads}
    learner.set_params(**{name: value for name, value in settings.items() if name in learner.get_params()})
    rows = data.training_rows(fold)
    return learner.fit(evidence[rows], data.labels[rows], **data.fit_arguments(rows))


def score_fold(learner: FunctionLearner, data: FunctionData, evidence: Evidence, fold: int) -> FoldScores:
    rows = data.scored_rows(fold)
    scores = learner.predict_proba(evidence[rows]) if len(rows) else np.empty((0, len(data.hierarchy)))
    return FoldScores.of_fold(rows, scores, learner.threshold_, getattr(learner, "source_weights_", None))
