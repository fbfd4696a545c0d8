"""What every disease learner shares."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, logit
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags, assert_all_finite, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from genelore.disease.draws import UnlabeledPool
from genelore.errors import InputError
from genelore.evaluation.calibration import fit_platt
from genelore.evaluation.folds import stratified_folds
from genelore.features.alignment import EvidenceEstimator, gene_index, in_gene_order, row_per_gene
from genelore.features.evidence import Evidence

KNOWN, UNLABELED, NEGATIVE = 1, 0, -1
INNER_FOLDS = 3
LEAST_SLOPE = 1e-6


class DiseaseLearner(ClassifierMixin, EvidenceEstimator):
    """Scores genes by how well they belong with the known genes of one disease.

    A subclass writes `_score` and `_fit`, which calls `_calibrate`. One that sets `balanced` is meant for as
    many unlabeled genes as known ones, and a study hands it such draws, from the genes that `unlabeled` names.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        What `predict` calls another gene and a known one: False and True, unless y held other numbers.
    threshold_ : float
        The least score that `predict` calls known.
    sigmoid_ : tuple of (float, float)
        The slope and offset that turn a score into the log-odds of `predict_proba`.
    traits_ : sparse array of shape (n_genes, n_traits) or None
        The `traits` given to `fit`.
    """

    balanced: ClassVar[bool] = False
    unlabeled: UnlabeledPool = "all"
    threshold_: float
    sigmoid_: tuple[float, float]

    def fit(self, X: Any, y: Any, traits: Any = None, negatives: Any = None) -> Self:
        """Learn from the known genes.

        A series or data frame is matched to the genes of X by its index.

        Parameters
        ----------
        X : Evidence, data frame, array or sparse matrix of shape (n_genes, n_features)
            Missing values may stay NaN.
        y : array-like of shape (n_genes,)
            1 for a known gene, 0 for an unlabeled one, and -1 for a known negative. Of two other numbers,
            the greater marks the known genes.
        traits : array-like or sparse matrix of shape (n_genes, n_traits), optional
            The phenotypes of each gene's diseases, for learners that borrow from other diseases. They are
            labels, never features: no gene's own diseases are looked at when it is scored.
        negatives : array-like of shape (n_genes,), optional
            Marks the known negatives, in place of -1 in y. scikit-learn's `cross_val_predict` and scorers
            take -1 for a third class, so give them `params={"negatives": ...}`.
        """
        evidence = self._evidence_to_fit(X)
        self.classes_, labels = _classes_and_labels(in_gene_order(y, X), len(evidence))
        if negatives is not None:
            is_negative = column_or_1d(row_per_gene(negatives, X, len(evidence), "negatives")).astype(bool)
            if (is_negative & (labels == KNOWN)).any():
                raise InputError("a gene is both known and among `negatives`. Remove it from one.")
            labels[is_negative] = NEGATIVE
        self.traits_ = None
        if traits is not None:
            traits = row_per_gene(traits, X, len(evidence), "traits")
            self.traits_ = sparse.csr_array(traits, dtype=bool, copy=True)
            self.traits_.eliminate_zeros()
        self.network_genes_ = evidence.genes if evidence.of_kind("network") else None
        self._fit(evidence, labels)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for each gene, of shape (n_genes,). Higher is more like the known genes."""
        return np.asarray(self._score(self._evidence_to_score(X)), dtype=np.float64)

    def predict(self, X: Any) -> np.ndarray:
        """Whether each gene's score reaches `threshold_`, of shape (n_genes,).

        The threshold suits a sample in which half of the genes are known. Over a genome, rank by score.
        """
        is_called = self.decision_function(X) >= self.threshold_
        return self.classes_[is_called.astype(int)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """The chances of not being and of being *labelled* known, of shape (n_genes, 2).

        This is the share of known genes among training genes with such a score, by Platt's sigmoid on inner
        folds. It follows the share of known genes in y, and it is not the chance that an unlabeled gene
        causes the disease: undiscovered genes count against it, and look less like the known ones.
        """
        scores = self.decision_function(X)
        slope, offset = self.sigmoid_
        return expit(np.outer(slope * scores + offset, [-1, 1]))

    def rank(self, X: Any) -> pd.DataFrame:
        """The genes of X, best first: `rank` and `score`, with X's gene names as the index."""
        table = pd.DataFrame({"score": self.decision_function(X)}, gene_index(X))
        table = table.sort_values("score", ascending=False, kind="stable")
        table.insert(0, "rank", np.arange(1, len(table) + 1))
        return table

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy of `predict`. Known genes are rare, so `scoring="average_precision"` says more."""
        is_known = column_or_1d(in_gene_order(y, X)) == self.classes_[1]
        is_called = self.predict(X) == self.classes_[1]
        weights = in_gene_order(sample_weight, X, "sample_weight")
        return accuracy_score(is_known, is_called, sample_weight=weights)

    def settings(self) -> dict[str, float]:
        """What the fit chose for itself, for the record."""
        return {}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        raise NotImplementedError

    def _score(self, evidence: Evidence) -> np.ndarray:
        raise NotImplementedError

    def _calibrate(self, held_out: np.ndarray, known: np.ndarray) -> None:
        """Set `threshold_` and `sigmoid_` from scores of training genes by models that did not learn from them."""
        self.threshold_ = balanced_threshold(held_out, known)
        self.sigmoid_ = rising_sigmoid(held_out, known)

    def _evidence_to_score(self, X: Any) -> Evidence:
        evidence = super()._evidence_to_score(X)
        if self.network_genes_ is not None and not np.array_equal(evidence.genes, self.network_genes_):
            raise InputError(
                "the model learnt from a network over other genes, or over these in another order. "
                "Select the genes to train on and to score from one Evidence."
            )
        return evidence


def over_all_genes(evidence: Evidence, values: np.ndarray) -> np.ndarray:
    """Place the values of the selected rows among all genes of the evidence, with zeros elsewhere."""
    spread = np.zeros((len(evidence.genes), *values.shape[1:]), dtype=values.dtype)
    spread[evidence.rows] = values
    return spread


def inner_test_sets(labels: np.ndarray, seed: int) -> list[np.ndarray]:
    """A mask of the genes in each inner fold. There are none if known or other genes are too few."""
    known = labels == KNOWN
    if min(known.sum(), (~known).sum()) < INNER_FOLDS:
        return []
    folds = stratified_folds(labels, INNER_FOLDS, seed)
    return [folds == fold for fold in range(INNER_FOLDS)]


def balanced_threshold(scores: np.ndarray, known: np.ndarray) -> float:
    """The cut with the best F if there were as many unlabeled genes as known ones."""
    cuts = np.unique(scores[known])
    recall = 1 - np.searchsorted(np.sort(scores[known]), cuts) / known.sum()
    false_positive_rate = 1 - np.searchsorted(np.sort(scores[~known]), cuts) / (~known).sum()
    return float(cuts[np.argmax(recall / (1 + recall + false_positive_rate))])


def rising_sigmoid(scores: np.ndarray, known: np.ndarray) -> tuple[float, float]:
    """Platt's slope and offset. Scores that run against the labels give all genes about the share of known ones."""
    centre, spread = scores.mean(), max(scores.std(), 1e-12)
    slope, offset = fit_platt((scores - centre) / spread, known)
    if slope < LEAST_SLOPE:
        slope, offset = LEAST_SLOPE, logit(known.mean())
    return float(slope / spread), float(offset - slope * centre / spread)


def _classes_and_labels(y: Any, genes: int) -> tuple[np.ndarray, np.ndarray]:
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None")
    y = column_or_1d(y, warn=True)
    if len(y) != genes:
        raise InputError(f"y needs a label for each of {genes} genes, and has {len(y)}")
    if y.dtype.kind not in "biuf":
        y = np.array(y.tolist())  # numbers may come as objects
    if y.dtype.kind not in "biuf":
        raise InputError("Unknown label type: y needs 1 for a known gene and 0 for an unlabeled one")
    assert_all_finite(y, input_name="y")
    check_classification_targets(y)
    classes = np.unique(y)
    if np.isin(classes, (KNOWN, UNLABELED, NEGATIVE)).all():
        classes, labels = np.array([False, True]), y.astype(np.int8)
    elif len(classes) <= 2:
        labels = (y == classes[-1]).astype(np.int8)
    else:
        raise InputError(
            "Only binary classification is supported: y needs 1 for a known gene, 0 for an unlabeled one and "
            '-1 for a known negative. In cross_val_predict, give the last as params={"negatives": ...}.'
        )
    if (labels == KNOWN).all() or not (labels == KNOWN).any():
        raise InputError("y needs both known genes (1) and other genes, and has only one class of the two")
    return classes, labels
