"""The methods built on one classifier per term. They differ only in how they correct its scores."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np

from genelore.errors import InputError
from genelore.evaluation.folds import tuning_rows
from genelore.features.dense import DenseTable
from genelore.features.evidence import Evidence
from genelore.function import corrections
from genelore.function.base import FunctionLearner, Labels
from genelore.function.siblings import sibling_genes
from genelore.function.term_classifier import (
    BaseLearner,
    Prior,
    Rebalance,
    TermClassifier,
    fit_term_classifier,
)
from genelore.ontology.hierarchy import Hierarchy
from genelore.seeds import derive_seed

MOST_SVM_GENES = 20_000


class Flat(FunctionLearner):
    """A tuned, calibrated classifier per term (Feng et al. 2017, steps 1-3), with no correction.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.
    negatives : {"siblings", "all"}, default="siblings"
        A term's negative genes: those of its sibling terms, or all annotated genes that lack it.
    rebalance : {"smote", "class_weights", "none"}, default="smote"
        How the smaller class is made to count as much as the larger.
    learner : {"svm", "logistic"}, default="svm"
        The classifier. The SVM has an RBF kernel and takes at most 20,000 genes.
    random_state : int, default=0
        Seeds every random choice.
    """

    def __init__(
        self,
        hierarchy: Hierarchy | None = None,
        negatives: Literal["siblings", "all"] = "siblings",
        rebalance: Rebalance = "smote",
        learner: BaseLearner = "svm",
        random_state: int = 0,
    ) -> None:
        self.hierarchy = hierarchy
        self.negatives = negatives
        self.rebalance = rebalance
        self.learner = learner
        self.random_state = random_state

    @staticmethod
    def correct(hierarchy: Hierarchy, preliminary: np.ndarray) -> np.ndarray:
        return preliminary

    def check_size(self, genes: int) -> None:
        if self.learner == "svm" and genes > MOST_SVM_GENES:
            cause = f"an SVM per term needs memory in the square of the genes, and is limited to {MOST_SVM_GENES:,}"
            raise InputError(f"{cause}; here are {genes:,}. Use ensemble, or learner: logistic.")

    def term_classifiers(
        self,
        features: np.ndarray,
        labels: np.ndarray,
        hierarchy: Hierarchy,
        terms: Iterable[int],
        validation: np.ndarray | None = None,
        groups: np.ndarray | None = None,
        annotated: np.ndarray | None = None,
    ) -> Iterator[TermClassifier | Prior]:
        """Fit some of the terms on z-scored features. A term's result does not depend on the others asked for."""
        tuning = tuning_rows(len(labels), self.random_state, validation, groups)
        annotated = hierarchy.annotated(labels) if annotated is None else annotated
        for term in terms:
            has_term, in_aspect = labels[:, term], annotated[:, hierarchy.aspect_of_term[term]]
            used = in_aspect
            if self.negatives == "siblings":
                used = has_term | sibling_genes(hierarchy, labels, term, in_aspect)
            if np.bincount(has_term[used & ~tuning], minlength=2).min() < 2 or not tuning[used].any():
                yield Prior(has_term.sum() / max(in_aspect.sum(), 1))
            else:
                seed = derive_seed(self.random_state, hierarchy.terms[term])
                yield fit_term_classifier(
                    features[used], has_term[used], tuning[used], self.rebalance, self.learner, seed
                )

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        self.check_size(len(evidence))
        self.table_ = DenseTable().fit(evidence)
        features, terms = self.table_.z_scores(evidence), range(labels.shape[1])
        self.classifiers_ = list(
            self.term_classifiers(
                features, labels.toarray(), self.hierarchy_, terms, validation, groups, self.annotated_
            )
        )
        self.threshold_ = corrections.THRESHOLD

    def _score(self, evidence: Evidence) -> np.ndarray:
        features = self.table_.z_scores(evidence)
        return self.correct(
            self.hierarchy_, np.column_stack([score(features) for score in self.classifiers_])
        )


class TopDown(Flat):
    """Caps each term's score at its lowest parent's. It has the parameters of `Flat`."""

    @staticmethod
    def correct(hierarchy: Hierarchy, preliminary: np.ndarray) -> np.ndarray:
        return hierarchy.cap(preliminary)


class TprDag(Flat):
    """Lets confident children raise their parents, then caps. It has the parameters of `Flat`."""

    correct = staticmethod(corrections.tpr_dag)


class NodeInteraction(Flat):
    """The method of Feng et al. 2017: weighs each term against its parents and its children, then caps.

    It has the parameters of `Flat`.
    """

    correct = staticmethod(corrections.node_interaction)
