"""Genes from outside a study, scored by its saved model."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.errors import InputError
from genelore.features.alignment import positions
from genelore.features.assembly import assemble_evidence
from genelore.features.evidence import Evidence
from genelore.features.reading import read_evidence
from genelore.function.ensemble.learner import Ensemble
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.storage import table_writer
from genelore.studies.function.predictions import GENES_AT_ONCE, prediction_table


def read_new_genes(files: dict[str, Path], features: dict[str, Any]) -> tuple[Evidence, dict[str, Ledger]]:
    """Reads each file as the study read its feature of that name."""
    if unknown := [name for name in files if name not in features]:
        offered = ", ".join(f"{name} ({feature['kind']})" for name, feature in features.items())
        raise InputError(f"the model has no feature {unknown[0]!r}. It has {offered}.")
    ledgers = {name: Ledger() for name in files}
    sources = {
        name: read_evidence(features[name]["kind"], path, ledgers[name], **features[name]["options"])
        for name, path in files.items()
    }
    return assemble_evidence(sources, GeneMapper(), ledgers)[0], ledgers


def write_new_predictions(learner: Ensemble, evidence: Evidence, path: Path) -> int:
    """Score the genes that the model's evidence covers, and count them. `known` marks training labels, by name."""
    evidence = evidence[np.any([evidence.blocks[name].present for name in learner.sources_], axis=0)]
    genes, training = evidence.genes[evidence.rows], learner.evidence_
    no_labels = sparse.csr_array((1, len(learner.hierarchy_)), dtype=bool)
    known = sparse.vstack([learner.labels_, no_labels])[positions(genes, training.genes[training.rows])]
    scores = learner.predict_proba(evidence)
    with table_writer(path, "%.4g") as write:
        for rows in chunks(len(genes), GENES_AT_ONCE):
            write(prediction_table(genes[rows], learner.hierarchy_, scores[rows], known[rows]))
    return len(genes)
