"""Fitting one method on each of a study's training sets."""

import inspect
from dataclasses import replace
from typing import Any

import pandas as pd

from genelore.disease.base import DiseaseLearner
from genelore.disease.registry import METHODS
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.disease.data import CANDIDATES, DiseaseData, Training
from genelore.studies.disease.scores import Scores


def train_disease_method(
    method: str,
    options: dict[str, Any],
    data: DiseaseData,
    evidence: Evidence,
    hierarchy: Hierarchy | None,
    stage: str,
) -> Scores:
    """Fit a model on each training set of the stage, and score the genes outside that set."""
    kind = METHODS[method].learner_class()
    parts, settings, reasons, resampled = [], [], [], []
    for training in data.trainings(stage, kind.balanced):
        learner = _fit(kind, options, data, evidence, hierarchy, training)
        parts.append((training, learner.decision_function(evidence[training.scored]), learner.threshold_))
        settings.append({"fold": training.fold + 1, "draw": training.draw + 1, **learner.settings()})
        # The ranking takes its known genes from the held-out stage, and the others from the candidates.
        shown = training.scored if stage == CANDIDATES else training.scored[data.known[training.scored]]
        if hasattr(learner, "explain") and len(shown):
            reasons.append(learner.explain(evidence[shown]).set_axis(shown))
        if hasattr(learner, "resampled_scores") and stage == CANDIDATES:
            resampled.append(learner.resampled_scores(evidence[shown]).set_axis(shown).rename(columns=str))
    tables = {"reasons": reasons, "resampled": resampled, "settings": [pd.DataFrame(settings)]}
    joined = {name: pd.concat(part) for name, part in tables.items() if part}
    return replace(Scores.gather(len(evidence), parts), tables=joined)


def _fit(
    kind: type,
    options: dict[str, Any],
    data: DiseaseData,
    evidence: Evidence,
    hierarchy: Hierarchy | None,
    training: Training,
) -> DiseaseLearner:
    offered = {"hierarchy": hierarchy, "random_state": training.seed}
    learner = kind(
        **options, **{name: offered[name] for name in offered.keys() & inspect.signature(kind).parameters}
    )
    borrows = data.traits is not None and "traits" in inspect.signature(learner.fit).parameters
    # Other diseases are labels too, so a model gets those of its training genes only.
    lent = {"traits": data.traits[training.rows]} if borrows and data.traits is not None else {}
    return learner.fit(evidence[training.rows], data.labels[training.rows], **lent)
