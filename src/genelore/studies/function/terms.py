"""Which terms a study predicts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy

PROTEIN_BINDING = "GO:0005515"
FEWEST_GENES = 10


def is_root(hierarchy: Hierarchy) -> np.ndarray:
    """Every gene of an aspect has its root, so predicting it would only flatter. FunCat has no such term."""
    return hierarchy.is_top & (hierarchy.aspects != "")


def informative_labels(hierarchy: Hierarchy, direct: sparse.csr_array, ledger: Ledger) -> sparse.csr_array:
    """Close the annotations, less the roots and less protein binding where it is a gene's only function."""
    labels = hierarchy.close(direct).multiply(~is_root(hierarchy)).tocsr()
    binding = hierarchy.close([hierarchy.terms == PROTEIN_BINDING]).toarray()[0]
    has_binding = labels @ (hierarchy.terms == PROTEIN_BINDING)
    only_binding = has_binding & ~(labels @ ((hierarchy.aspects == "function") & ~binding))
    ledger.count("genes whose only function is protein binding, taken as having none", only_binding.sum())
    return labels > sparse.csr_array(only_binding[:, None]) @ sparse.csr_array(binding[None])


def learnable_aspects(
    hierarchy: Hierarchy, labels: sparse.csr_array, asked: Sequence[str] | None, ledger: Ledger
) -> list[str]:
    """Leave out an aspect that a handful of genes would decide for all, unless that leaves none."""
    genes = {
        aspect: np.count_nonzero(labels @ (hierarchy.aspects == aspect))
        for aspect in asked or pd.unique(hierarchy.aspects)
    }
    thin = [aspect for aspect, count in genes.items() if count < FEWEST_GENES]
    if len(thin) == len(genes):
        return thin
    ledger.count(f"aspects left out for having under {FEWEST_GENES} annotated genes", len(thin), thin)
    return [aspect for aspect in genes if aspect not in thin]


def frequent_terms(
    hierarchy: Hierarchy, labels: sparse.csr_array, aspects: list[str] | None, min_genes: int, ledger: Ledger
) -> np.ndarray:
    """The positions of the terms in `aspects`, roots aside, that at least `min_genes` genes have."""
    wanted = ~is_root(hierarchy) & (np.isin(hierarchy.aspects, aspects) if aspects else True)
    if not wanted.any():
        raise InputError(
            f"the hierarchy has no terms in {', '.join(aspects or ['any aspect'])}. Remove 'aspects'."
        )
    genes = labels.sum(axis=0) * wanted
    kept = wanted & (genes >= min_genes)
    if not kept.any() or not genes.any():
        raise InputError(
            f"no term has {max(min_genes, 1)} annotated genes with features; the largest has {genes.max()}. "
            "Lower min_genes, widen aspects, or set evidence: all."
        )
    ledger.count("terms kept", kept.sum())
    ledger.count(f"terms left out for having under {min_genes} genes", np.count_nonzero(genes[~kept]))
    return np.flatnonzero(kept)
