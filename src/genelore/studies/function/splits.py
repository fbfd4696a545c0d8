"""Which fold scores each gene of a function study."""

import numpy as np

from genelore.config.function import FunctionEvaluation
from genelore.errors import InputError
from genelore.evaluation.folds import split_by_shares
from genelore.seeds import derive_seed
from genelore.studies.function.data import UNANNOTATED_FOLD


def assign_folds(
    annotated: np.ndarray,
    judged: np.ndarray,
    groups: np.ndarray | None,
    evaluation: FunctionEvaluation,
    seed: int,
) -> np.ndarray:
    """Folds count from 1. A holdout or time split evaluates fold 1 alone.

    Its other folds are there so that no prediction comes from a model that saw the gene's labels.
    """
    fold = np.full(len(annotated), UNANNOTATED_FOLD)
    others = evaluation.folds - 1
    if evaluation.later_annotations:
        fold[judged] = 1
        drawn, first, shares = annotated & ~judged, 2, [1.0] * others
    elif evaluation.holdout:
        drawn, first = annotated, 1
        shares = [evaluation.holdout] + [(1 - evaluation.holdout) / others] * others
    else:
        drawn, first, shares = annotated, 1, [1.0] * evaluation.folds
    drawn_groups = None if groups is None else groups[drawn]
    # The study's name stays out of this seed: studies of the same genes are compared on the same folds.
    fold[drawn] = first + split_by_shares(drawn.sum(), shares, derive_seed(seed, "folds"), drawn_groups)
    if len(np.unique(fold[fold != UNANNOTATED_FOLD])) < evaluation.folds:
        units = (
            f"{drawn.sum()} annotated genes"
            if drawn_groups is None
            else f"{len(set(drawn_groups))} groups of genes"
        )
        raise InputError(f"{units} cannot fill {evaluation.folds} folds. Use fewer folds or smaller groups.")
    return fold
