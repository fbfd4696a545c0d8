"""Hierarchical precision, recall and F1 (Feng et al. 2017, eq. 12-20)."""

from typing import Any

import numpy as np

from genelore.evaluation.ranking import cuts_at_positives
from genelore.evaluation.ratios import f_measure, ratio


def hierarchical_metrics(
    labels: Any, predicted: Any, weights: np.ndarray | None = None
) -> dict[str, np.ndarray]:
    """Micro and per-gene averages, for boolean genes-by-terms matrices, dense or sparse, that include ancestors.

    `weights` has a column per gene; each metric gets a value for each of its rows.
    """
    weights = np.ones(labels.shape[0]) if weights is None else weights
    correct, called, true = (labels * predicted).sum(axis=1), predicted.sum(axis=1), labels.sum(axis=1)
    precision, recall = ratio(weights @ correct, weights @ called), ratio(weights @ correct, weights @ true)
    gene_precision, gene_recall = ratio(correct, called), ratio(correct, true)
    genes = weights.sum(axis=-1)
    return {
        "h_precision_micro": precision,
        "h_recall_micro": recall,
        "h_f1_micro": f_measure(precision, recall),
        "h_precision_per_gene": weights @ gene_precision / genes,
        "h_recall_per_gene": weights @ gene_recall / genes,
        "h_f1_per_gene": weights @ f_measure(gene_precision, gene_recall) / genes,
    }


def best_threshold(labels: np.ndarray, scores: np.ndarray, mask: np.ndarray | None = None) -> float:
    """The score at and above which predictions have the highest micro F1, over the cells of `mask`."""
    if mask is not None:
        labels, scores = labels[mask], scores[mask]
    cuts, found, called = cuts_at_positives(scores[np.asarray(labels, dtype=bool)], [scores])
    return float(cuts[np.argmax(found / (called + len(cuts)))]) if len(cuts) else 0.5
