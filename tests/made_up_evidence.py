"""Made-up proteins, and evidence of every kind about families of genes."""

import numpy as np
from scipy import sparse

from genelore.features.evidence import Block, Evidence, as_evidence
from genelore.features.networks import network_block
from genelore.features.sequences import AMINO_ACIDS, sequence_blocks
from genelore.ontology.hierarchy import Hierarchy

FAMILIES = 6
HIERARCHY = Hierarchy.from_edges(["top", *"abcdef"], [("a", "top"), ("b", "top")])


def protein(rng, length=150):
    return "".join(rng.choice(list(AMINO_ACIDS), length))


def mutated(rng, sequence, share):
    return "".join(
        np.where(rng.random(len(sequence)) < share, list(protein(rng, len(sequence))), list(sequence))
    )


def family_labels(families):
    return HIERARCHY.close(np.eye(FAMILIES + 1)[families + 1]).toarray()


def family_study(genes=240, seed=0):
    """Evidence and labels. Each source sees the wrong family for a fifth of the genes."""
    rng = np.random.default_rng(seed)
    families = rng.integers(FAMILIES, size=genes)
    seen = np.where(rng.random((4, genes)) < 0.8, families, rng.integers(FAMILIES, size=(4, genes)))
    members = np.eye(FAMILIES, dtype=np.float32)[seen]
    edges = np.triu(rng.random((genes, genes)) < (members[0] @ members[0].T * 40 + 1) / genes, 1)
    ancestors = [protein(rng) for _ in range(FAMILIES)]
    proteins = sequence_blocks([mutated(rng, ancestors[family], 0.3) for family in seen[3]])
    blocks = {
        "network": network_block(sparse.csr_array(edges + edges.T, dtype=np.float32)),
        "table": as_evidence(members[1] * 3 + rng.normal(size=(genes, FAMILIES))).blocks["features"],
        "domains": Block(
            "domains",
            sparse.csr_array(members[2]),
            np.array(list("uvwxyz"), dtype=object),
            np.ones(genes, bool),
        ),
        "proteins": proteins[""],
        "proteins.kmers": proteins["kmers"],
    }
    return Evidence.of([f"g{number}" for number in range(genes)], blocks), family_labels(families)
