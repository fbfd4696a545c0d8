"""A made-up genome in modules that shape all of its evidence. The known genes come from module 0."""

import numpy as np
from scipy import sparse

from genelore.disease.pudi_features import similarity_blocks
from genelore.evaluation.folds import stratified_folds
from genelore.features.evidence import Block, Evidence
from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.disease.data import DiseaseData

SIZE, MODULES = 360, 6
MODULE = np.arange(SIZE) % MODULES
GENES = np.array([f"G{number}" for number in range(SIZE)], dtype=object)
KNOWN = (MODULE == 0) & (np.arange(SIZE) < 0.75 * SIZE)
LEAVES = [f"leaf{number}" for number in range(3 * MODULES)]
HIERARCHY = Hierarchy.from_edges(
    ["root", *(f"branch{module}" for module in range(MODULES)), *LEAVES],
    [(f"branch{module}", "root") for module in range(MODULES)]
    + [(leaf, f"branch{number % MODULES}") for number, leaf in enumerate(LEAVES)],
)


def block(kind, values, columns=()):
    values = sparse.csr_array(values, dtype=np.float32)
    return Block(kind, values, np.array(columns, dtype=object), values.sum(axis=1) > 0)


def memberships(rng, columns):
    return rng.random((SIZE, columns)) < np.where(MODULE[:, None] == np.arange(columns) % MODULES, 0.6, 0.04)


def made_up_evidence():
    rng = np.random.default_rng(0)
    links = np.triu(rng.random((SIZE, SIZE)) < np.where(MODULE[:, None] == MODULE, 0.12, 0.005), 1)
    tissues = (np.eye(MODULES)[MODULE] + rng.normal(size=(SIZE, MODULES))).astype(np.float32)
    tissues[-3:] = np.nan
    blocks = {
        "go": block("terms", memberships(rng, len(LEAVES)), LEAVES),
        "pfam": block("domains", memberships(rng, 12), [f"PF{number}" for number in range(12)]),
        "ppi": block("network", links | links.T),
        "tissues": Block("table", tissues, np.array(list("abcdef"), dtype=object), ~np.isnan(tissues[:, 0])),
    }
    return Evidence.of(GENES, blocks)


EVIDENCE = made_up_evidence()
WITH_SIMILARITY = Evidence.of(GENES, EVIDENCE.blocks | similarity_blocks(EVIDENCE, HIERARCHY))
TRAITS = sparse.csr_array((MODULE[:, None] == np.arange(3)) & (np.arange(SIZE) % 5 > 0)[:, None])


def made_up_data(known=KNOWN, draws=1):
    labels, counts = known.astype(np.int8), EVIDENCE.blocks["go"].values.sum(axis=1).astype(int)
    return DiseaseData(
        labels, stratified_folds(labels, 3, 0), np.ones(SIZE, dtype=bool), counts, draws, 0, TRAITS
    )
