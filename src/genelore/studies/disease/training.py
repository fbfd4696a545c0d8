"""Fitting one method on each of a study's training sets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from genelore.disease.base import DiseaseLearner
from genelore.disease.design import design_of
from genelore.disease.neighbours import known_groups
from genelore.disease.partition import GROUPS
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
    explained: bool = True,
) -> Scores:
    """Fit a model on each training set of the stage, and score the genes outside that set."""
    template: DiseaseLearner = METHODS[method].learner_class()(**options)
    is_resampled = explained and stage == CANDIDATES and not data.has_few_known
    parts, tables = [], defaultdict(list)
    for training in data.trainings(stage, template.balanced, template.unlabeled):
        learner = _fitted(template, data, evidence, hierarchy, training)
        parts.append((training, learner.decision_function(evidence[training.scored]), learner.threshold_))
        model = {"fold": training.fold + 1, "draw": training.draw + 1}
        tables["settings"].append(pd.DataFrame([model | learner.settings()]))
        if METHODS[method].partitions:
            sets = {"gene": evidence.genes[training.rows], "set": np.array(GROUPS)[learner.groups_]}
            tables["partition"].append(pd.DataFrame(model | sets))
        # The ranking takes its known genes from the held-out stage, and the others from the candidates.
        shown = training.scored if stage == CANDIDATES else training.scored[data.known[training.scored]]
        if explained and hasattr(learner, "explain") and len(shown):
            tables["reasons"].append(learner.explain(evidence[shown]).set_axis(shown))
        if is_resampled and hasattr(learner, "resampled_scores"):
            resampled = learner.resampled_scores(evidence[shown]).astype(np.float32)
            tables["resampled"].append(resampled.set_axis(shown).rename(columns=str))
    if "reasons" in tables and stage == CANDIDATES:
        tables["known_groups"].append(known_groups(design_of(evidence, hierarchy), data.known))
    joined = {name: pd.concat(part) for name, part in tables.items()}
    return replace(Scores.gather(len(evidence), parts), tables=joined)


def train_disease_baselines(
    methods: Iterable[str], data: DiseaseData, evidence: Evidence, hierarchy: Hierarchy | None, stage: str
) -> dict[str, Scores]:
    """Several methods with their defaults. In one process they share the network."""
    return {
        method: train_disease_method(method, {}, data, evidence, hierarchy, stage, explained=False)
        for method in methods
    }


def _fitted(
    template: DiseaseLearner,
    data: DiseaseData,
    evidence: Evidence,
    hierarchy: Hierarchy | None,
    training: Training,
) -> DiseaseLearner:
    offered = {"hierarchy": hierarchy, "random_state": training.seed}
    taken = {name: value for name, value in offered.items() if name in template.get_params()}
    learner = clone(template).set_params(**taken)
    # Other diseases are labels too, so a model gets those of its training genes only.
    traits = None if data.traits is None else data.traits[training.rows]
    return learner.fit(evidence[training.rows], data.labels[training.rows], traits)
