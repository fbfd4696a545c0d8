"""Genes from outside a study, scored by its saved model."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.features.alignment import positions
from genelore.features.evidence import Evidence
from genelore.function.ensemble.learner import Ensemble
from genelore.studies.function.predictions import GENES_AT_ONCE, prediction_table


def covered_genes(learner: Ensemble, evidence: Evidence) -> Evidence:
    """The genes that have any of the evidence that the model reads."""
    return evidence[np.any([evidence.blocks[name].present for name in learner.sources_], axis=0)]


def new_predictions(learner: Ensemble, evidence: Evidence) -> Iterator[pd.DataFrame]:
    """The table of predictions, in chunks of genes. `known` marks training labels, by the gene's name."""
    genes, training = evidence.genes[evidence.rows], learner.evidence_
    no_labels = sparse.csr_array((1, len(learner.hierarchy_)), dtype=bool)
    known = sparse.vstack([learner.labels_, no_labels])[positions(genes, training.genes[training.rows])]
    scores = learner.predict_proba(evidence)
    for rows in chunks(len(genes), GENES_AT_ONCE):
        yield prediction_table(genes[rows], learner.hierarchy_, scores[rows], known[rows])
