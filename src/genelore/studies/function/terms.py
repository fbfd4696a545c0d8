"""Which terms a study predicts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.term_names import term_label

PROTEIN_BINDING = "GO:0005515"
FEWEST_GENES = 10


def informative_labels(hierarchy: Hierarchy, direct: sparse.csr_array, ledger: Ledger) -> sparse.csr_array:
    """Close the annotations, less the roots and less protein binding where it is a gene's only function.

    Every gene of an aspect has its root, so predicting it would only flatter.
    """
    labels = hierarchy.close(direct).multiply(~hierarchy.is_root).tocsr()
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


def in_aspects(hierarchy: Hierarchy, aspects: list[str] | None) -> np.ndarray:
    """A mask of terms, without the roots."""
    return ~hierarchy.is_root & (np.isin(hierarchy.aspects, aspects) if aspects else True)


def frequent_terms(
    hierarchy: Hierarchy,
    labels: sparse.csr_array,
    aspects: list[str] | None,
    min_genes: int,
    ledger: Ledger,
    chosen: np.ndarray | None = None,
) -> np.ndarray:
    """The positions of the terms in `aspects` that at least `min_genes` genes have, and of the `chosen` (a mask)."""
    wanted = in_aspects(hierarchy, aspects)
    if not wanted.any():
        raise InputError(
            f"the hierarchy has no terms in {', '.join(aspects or ['any aspect'])}. Remove 'aspects'."
        )
    genes = labels.sum(axis=0) * wanted
    kept = wanted & (genes >= min_genes)
    if chosen is not None:
        _check_chosen(hierarchy, chosen & ~kept, genes, ledger)
        kept |= chosen
    if not kept.any() or not genes.any():
        raise InputError(
            f"no term has {max(min_genes, 1)} annotated genes with features; the largest has {genes.max()}. "
            "Lower min_genes, widen aspects, or set evidence: all."
        )
    ledger.count("terms kept", kept.sum())
    ledger.count(f"terms left out for having under {min_genes} genes", np.count_nonzero(genes[~kept]))
    return np.flatnonzero(kept)


def _check_chosen(hierarchy: Hierarchy, rare: np.ndarray, genes: np.ndarray, ledger: Ledger) -> None:
    if len(empty := np.flatnonzero(rare & (genes == 0))):
        raise InputError(
            f"`terms` needs {term_label(hierarchy, empty[0])}, which no gene with features has by accepted "
            "evidence, so there is nothing to learn from. Choose a term above it, or accept more `evidence`."
        )
    cases = [f"{hierarchy.names[term]} ({genes[term]})" for term in np.flatnonzero(rare)]
    ledger.warn("terms kept by `terms` with few genes to learn from and to test on", cases)
