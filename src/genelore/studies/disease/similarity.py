"""Wang similarities, which some methods get in place of the GO terms."""

from genelore.disease.pudi_features import similarity_blocks
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy


def term_similarity(evidence: Evidence, hierarchy: Hierarchy | None) -> Evidence:
    """The evidence, with each gene's similarity to each GO term in place of its annotations.

    For human genes that is 400 MB, and takes hardly longer to work out than to store and load.
    """
    similarities = similarity_blocks(evidence, hierarchy) if hierarchy else {}
    return Evidence.of(evidence.genes, evidence.blocks | similarities)
