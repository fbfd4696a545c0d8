"""A baseline from its fits to its figures in one step. It is quick, and its scores need not be stored twice."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.features.evidence import Evidence
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluate_function_method
from genelore.studies.function.training import train_function_method


def evaluate_function_baseline(
    data: FunctionData,
    evidence: Evidence,
    method: str,
    options: dict[str, Any],
    seed_of_fold: dict[int, int],
    seed: int,
) -> tuple[FoldScores, dict[str, pd.DataFrame]]:
    """The held-out scores of the folds in `seed_of_fold`, and the tables of `evaluate_function_method`."""
    folds = (
        train_function_method(data, evidence, method, options, fold, fold_seed)[0]
        for fold, fold_seed in seed_of_fold.items()
    )
    rows = np.flatnonzero(np.isin(data.fold, list(seed_of_fold)))
    held_out = FoldScores.joined(folds, rows, len(data.hierarchy))
    return held_out, evaluate_function_method(data, held_out, seed)
