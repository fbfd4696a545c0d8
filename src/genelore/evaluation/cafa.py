"""The gene-centred metrics of the CAFA challenge (Jiang et al. 2016), for one aspect."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from genelore.evaluation.ratios import f_measure, ratio
from genelore.evaluation.threshold_counts import ThresholdCounts, count_at_thresholds
from genelore.ontology.hierarchy import Hierarchy

THRESHOLDS = np.arange(0.01, 1, 0.01)


def information_accretion(hierarchy: Hierarchy, labels: Any) -> np.ndarray:
    """-log2 P(term | all its parents), in bits (Clark and Radivojac 2013), with one gene added to both counts."""
    parents_held = sparse.csr_array(labels, dtype=np.int32) @ hierarchy.edges.T.astype(np.int32)
    has_all = parents_held.data == np.diff(hierarchy.parents.indptr)[parents_held.indices]
    with_parents = np.bincount(parents_held.indices[has_all], minlength=len(hierarchy))
    with_parents[hierarchy.is_top] = np.count_nonzero(labels.sum(axis=1))
    return np.log2((with_parents + 1) / (labels.sum(axis=0) + 1))


def cafa_metrics(
    labels: np.ndarray,
    scores: np.ndarray,
    information: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> dict[str, np.ndarray]:
    """`fmax` and, given each term's information accretion, `fmax_weighted` and `smin`.

    Labels include ancestors, and no score is above a parent's. `weights` has a column per gene; each
    metric gets a value for each of its rows.
    """
    weights = np.ones(len(labels)) if weights is None else weights
    return cafa_metrics_of_chunks([(labels, scores)], labels.shape[1], information, weights)


def cafa_metrics_of_chunks(
    chunks: Iterable[tuple[np.ndarray, np.ndarray]],
    terms: int,
    information: np.ndarray | None,
    weights: np.ndarray,
) -> dict[str, np.ndarray]:
    """As `cafa_metrics`, from the labels and scores of some genes at a time."""
    term_weights = [np.ones(terms)] + ([] if information is None else [information])
    counts, *weighted = count_at_thresholds(chunks, THRESHOLDS, term_weights)
    metrics = {"fmax": _fmax(counts, weights)}
    for bits in weighted:
        genes = weights.sum(axis=-1, keepdims=True)
        missed = ratio(weights @ (bits.true[:, None] - bits.correct), genes)
        wrong = ratio(weights @ (bits.called - bits.correct), genes)
        metrics |= {"fmax_weighted": _fmax(bits, weights), "smin": np.hypot(missed, wrong).min(axis=-1)}
    return metrics


def _fmax(counts: ThresholdCounts, weights: np.ndarray) -> np.ndarray:
    """Precision is averaged over the genes with a prediction, recall over all."""
    precision = ratio(weights @ ratio(counts.correct, counts.called), weights @ (counts.called > 0))
    recall = ratio(weights @ ratio(counts.correct, counts.true[:, None]), weights.sum(axis=-1, keepdims=True))
    return f_measure(precision, recall).max(axis=-1)
