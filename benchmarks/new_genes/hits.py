"""Scoring many sets of known genes, and counting what their top 100s hold. Arrays are genes by sets."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.evaluation.disease_recovery import Recovery
from genelore.evaluation.folds import stratified_folds
from genelore.evaluation.intervals import bootstrap_weights, interval
from genelore.inputs.genome import Genome
from genelore.studies.disease.data import CANDIDATES, DiseaseData
from genelore.studies.disease.training import train_disease_method


def scores_of(
    method: str, options: dict, known: np.ndarray, traits: Sequence[sparse.csr_array], genome: Genome
) -> np.ndarray:
    """The scores that a study gives to the genes that are not known. All sets share one design matrix."""
    annotated, columns = genome.genes[["well_annotated", "annotation_count"]].to_numpy(int).T, []
    for labels, own_traits in zip(known.T.astype(np.int8), traits, strict=True):
        folds = stratified_folds(labels, 3, seed=0)
        data = DiseaseData(labels, folds, annotated[0] > 0, annotated[1], draws=1, seed=0, traits=own_traits)
        trained = train_disease_method(
            method, options, data, genome.evidence, genome.hierarchy, CANDIDATES, False
        )
        columns.append(trained.scores)
    return np.column_stack(columns)


def hits_table(
    scores: dict[str, np.ndarray], listed: np.ndarray, sought: np.ndarray, against: str
) -> pd.DataFrame:
    """By method, the `sought` genes in the top 100s of the `listed`, and their ratio to the hits of `against`.

    Intervals resample the genes, each with all the sets in which it is sought.
    """
    sought = sought & listed
    in_top = {}
    for method, values in scores.items():
        of_sets = zip(np.nan_to_num(values.T, nan=-np.inf), listed.T, sought.T, strict=True)
        recoveries = (Recovery(own[on], truth[on], np.zeros(on.sum())) for own, on, truth in of_sets)
        in_top[method] = np.concatenate([recovery.in_top() for recovery in recoveries])
    _, genes = np.nonzero(sought.T)
    weights, rows = bootstrap_weights(len(genes), 0, genes), []
    for method, hits in in_top.items():
        share = interval(weights @ hits / weights.sum(axis=1))
        ratio = interval(weights @ hits / np.maximum(weights @ in_top[against], 1))
        rows.append((method, sought.shape[1], len(genes), hits.sum(), *share, *ratio))
    columns = "method sets sought hits share share_low share_high ratio ratio_low ratio_high"
    return pd.DataFrame(rows, columns=columns.split())
