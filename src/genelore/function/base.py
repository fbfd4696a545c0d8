"""What every function learner shares."""

from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags, check_array

from genelore.errors import InputError
from genelore.evaluation.ranking import average_precision
from genelore.features.alignment import (
    EvidenceEstimator,
    gene_index,
    in_gene_order,
    order_by_name,
    row_per_gene,
)
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy

Labels: TypeAlias = sparse.csr_array  # boolean, genes by terms


class FunctionLearner(ClassifierMixin, EvidenceEstimator):
    """A multi-label classifier that scores genes for the terms of a hierarchy.

    A subclass writes `_score`, and `_fit`, which gets the labels closed over the hierarchy and sets
    `threshold_`. A constructor of its own takes `hierarchy`, and `random_state` and `n_jobs` if it needs them.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.

    Attributes
    ----------
    hierarchy_ : Hierarchy
        The terms of the scores' columns. Without `hierarchy` they are y's columns, and unrelated.
    annotated_ : ndarray of shape (n_genes, n_aspects)
        The training genes that each aspect learnt from.
    threshold_ : float
        The least score at which `predict` calls a term.
    """

    threshold_: float
    takes_arrays = takes_sparse = True
    """Whether X may be an array or data frame, and a sparse matrix. It may always be an `Evidence`."""

    def __init__(self, hierarchy: Hierarchy | None = None) -> None:
        self.hierarchy = hierarchy

    def fit(self, X: Any, y: Any, validation: Any = None, groups: Any = None, annotated: Any = None) -> Self:
        """Learn from annotated genes.

        The rows of a series or data frame are matched to the genes of X by name, and y's columns to the
        hierarchy's terms. Arrays, and frames that are merely numbered, are matched by position.

        Parameters
        ----------
        X : Evidence, data frame, array or sparse matrix of shape (n_genes, n_features)
            Missing values may stay NaN. A sparse matrix is read as sets, such as each gene's domains.
        y : data frame, array or sparse matrix of shape (n_genes, n_terms)
            1, or a count, where a gene has a term, and 0 elsewhere. Ancestors are added.
        validation : array-like of shape (n_genes,), optional
            Marks the rows that a benchmark sets aside for tuning.
        groups : array-like of shape (n_genes,), optional
            Related genes, such as paralogs, share a value. Tuning keeps them on one side of a split.
        annotated : array-like of shape (n_genes, n_aspects), optional
            The genes that each aspect learns from. By default, those that y gives a term in it.
        """
        evidence = self._evidence_to_fit(X)
        labels = _label_matrix(y, X, len(evidence), self.hierarchy)
        self.hierarchy_ = self.hierarchy or _unrelated_terms(y, labels.shape[1])
        if annotated is None:
            self.annotated_ = self.hierarchy_.annotated(labels)
        else:
            aspects = pd.unique(self.hierarchy_.aspects)
            annotated = _in_column_order(annotated, aspects, "annotated")
            self.annotated_ = row_per_gene(annotated, X, len(evidence), "annotated").astype(bool)
            if self.annotated_.shape[1:] != aspects.shape:
                raise InputError(f"annotated needs a column for each of the terms' {len(aspects)} aspects")
        self._fit(
            evidence,
            self.hierarchy_.close(labels).sorted_indices(),
            None if validation is None else row_per_gene(validation, X, len(evidence), "validation"),
            None if groups is None else row_per_gene(groups, X, len(evidence), "groups"),
        )
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Scores from 0 to 1, of shape (n_genes, n_terms). Named columns of X are matched by name."""
        return np.asarray(self._score(self._evidence_to_score(X)), dtype=np.float32)

    def predict_frame(self, X: Any) -> pd.DataFrame:
        """The scores of `predict_proba`, with X's gene names as the index and the terms as columns."""
        return pd.DataFrame(self.predict_proba(X), gene_index(X), self.hierarchy_.terms)

    def predict(self, X: Any) -> np.ndarray:
        """Whether each score reaches `threshold_`, of shape (n_genes, n_terms)."""
        return self.predict_proba(X) >= self.threshold_

    def score(self, X: Any, y: Any) -> float:
        """Micro average precision. A gene counts only in the aspects in which y gives it a term."""
        scores = self.predict_proba(X)
        truth = self.hierarchy_.close(_label_matrix(y, X, len(scores), self.hierarchy_))
        counted = self.hierarchy_.annotated(truth)[:, self.hierarchy_.aspect_of_term]
        return float(average_precision(truth.toarray()[counted], scores[counted]))

    @property
    def classes_(self) -> np.ndarray:
        """The columns' numbers, as in scikit-learn's own multi-label classifiers."""
        return np.arange(len(self.hierarchy_))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.sparse = self.takes_arrays, self.takes_sparse
        tags.classifier_tags.multi_class, tags.classifier_tags.multi_label = False, True
        tags.target_tags.single_output, tags.target_tags.multi_output = False, True
        return tags

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        raise NotImplementedError

    def _score(self, evidence: Evidence) -> np.ndarray:
        raise NotImplementedError


def _label_matrix(y: Any, X: Any, genes: int, hierarchy: Hierarchy | None) -> Labels:
    """y with its rows in the order of X's genes, and its columns in that of the hierarchy's terms."""
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None")
    y = in_gene_order(y, X)
    if hierarchy:
        y = _in_column_order(y, hierarchy.terms, "y")
    y = check_array(y, accept_sparse="csr", ensure_2d=False, input_name="y")
    if y.ndim != 2 or y.shape[0] != genes:
        raise InputError(
            f"y has shape {y.shape}; it needs a row for each of {genes} genes, and a column per term"
        )
    if hierarchy and y.shape[1] != len(hierarchy):
        raise InputError(f"y has {y.shape[1]} columns for {len(hierarchy)} terms")
    values = y.data if sparse.issparse(y) else y
    if values.dtype != bool and ((values < 0) | (values % 1 != 0)).any():
        raise InputError("Unknown label type: y needs 1 where a gene has a term and 0 elsewhere")
    return sparse.csr_array(y != 0)


def _in_column_order(table: Any, names: np.ndarray, name: str) -> Any:
    if not isinstance(table, pd.DataFrame) or table.shape[1] != len(names):
        return table
    order = order_by_name(table.columns, pd.Index(names), f"the columns of {name}", "the hierarchy's")
    return table.iloc[:, order]


def _unrelated_terms(y: Any, count: int) -> Hierarchy:
    terms = pd.Index(y.columns if isinstance(y, pd.DataFrame) else range(count)).astype(str)
    if terms.has_duplicates:
        raise InputError(f"y has several columns for {terms[terms.duplicated()][0]}. Keep one.")
    return Hierarchy.from_edges(terms)
