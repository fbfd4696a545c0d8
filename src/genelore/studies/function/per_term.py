"""The per-term methods in two steps, so that terms train side by side and corrections share them."""

from typing import Any

import numpy as np

from genelore.features.dense import DenseTable
from genelore.features.evidence import Evidence
from genelore.function.corrections import THRESHOLD
from genelore.function.per_term import Flat
from genelore.function.registry import METHODS
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores


def train_terms(
    data: FunctionData, evidence: Evidence, options: dict[str, Any], fold: int, terms: range, seed: int
) -> np.ndarray:
    """The fold's genes by `terms`, before any correction."""
    training, scored = data.training_rows(fold), data.scored_rows(fold)
    if not len(scored):
        return np.empty((0, len(terms)))
    learner = Flat(random_state=seed, **options)
    learner.check_size(len(training))
    table = DenseTable().fit(evidence[training])
    features, labels = table.z_scores(evidence[training]), data.labels[training].toarray()
    classifiers = learner.term_classifiers(
        features, labels, data.hierarchy, terms, **data.fit_arguments(training)
    )
    scored_features = table.z_scores(evidence[scored])
    return np.column_stack([classifier(scored_features) for classifier in classifiers])


def correct_terms(data: FunctionData, method: str, fold: int, batches: list[np.ndarray]) -> FoldScores:
    scores = METHODS[method].learner_class().correct(data.hierarchy, np.hstack(batches))
    return FoldScores.of_fold(data.scored_rows(fold), scores, THRESHOLD)
