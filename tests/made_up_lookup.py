"""Lookups of made-up studies."""

import numpy as np

from genelore.config.model import load_config
from genelore.function.registry import METHODS
from genelore.inputs.function import read_function_inputs
from genelore.studies.direct import fetch_files
from genelore.studies.function.build_lookup import build_lookup
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.selection import select_terms
from genelore.studies.function.training import train_function_method


def all_folds(data, evidence, method):
    """Every gene's scores, from the fold that held it out."""
    scores = np.zeros(data.labels.shape, dtype=np.float32)
    for fold in np.unique(data.fold):
        scored, _ = train_function_method(data, evidence, method, {}, fold, seed=0)
        scores[scored.rows] = scored.scores
    return FoldScores.of_fold(np.arange(len(scores)), scores, 0.5)


def study_lookup(configfile):
    """The data, scores and lookup of a config's only function study."""
    (study,) = load_config(configfile).function.values()
    inputs = read_function_inputs(study, fetch_files(study))
    data, _ = select_terms(study, inputs, 0)
    method = study.methods[0].method
    folds = all_folds(data, inputs.evidence, method)
    kinds = {name: feature.kind for name, feature in study.features.items()}
    return data, folds, build_lookup(data, inputs, folds, kinds, reads=METHODS[method].reads)
