"""The two standard ways to predict function from networks alone."""

import numpy as np
from scipy import sparse
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import threadpool_limits

from genelore.errors import InputError
from genelore.evaluation.folds import tuning_rows
from genelore.evaluation.hierarchical import best_threshold
from genelore.evaluation.ratios import ratio
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels
from genelore.ontology.hierarchy import Hierarchy

THRESHOLD_TERMS, THRESHOLD_GENES = 300, 20_000  # enough to choose a threshold by


class NeighbourVote(FunctionLearner):
    """The weighted share of a gene's annotated neighbours that have the term, over all networks.

    A gene without such a neighbour gets the term's frequency. X is an `Evidence` with a network.
    """

    takes_arrays = takes_sparse = False

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        self.genes_, self.voters_ = evidence.genes, evidence.rows
        self.labels_ = sparse.csr_array(labels, dtype=np.float32)
        sample = np.arange(0, len(evidence), len(evidence) // THRESHOLD_GENES + 1)
        edges = self._edges(evidence[sample]).tocoo()
        if groups is not None:
            edges.data[groups[sample[edges.row]] == groups[edges.col]] = 0
        annotated = self.annotated_[sample][:, self.hierarchy_.aspect_of_term]
        self.threshold_ = best_threshold(labels[sample].toarray(), self._vote(edges.tocsr()), annotated)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self._vote(self._edges(evidence))

    def _edges(self, evidence: Evidence) -> sparse.csr_array:
        first, *others = _adjacency_rows(evidence, self.genes_)
        return sum(others, first)[:, self.voters_]

    def _vote(self, edges: sparse.csr_array) -> np.ndarray:
        scores = (edges @ self.labels_).toarray()
        for aspect, annotated in enumerate(self.annotated_.T):
            terms = self.hierarchy_.aspect_of_term == aspect
            frequency = ratio(self.labels_[:, terms].sum(axis=0), annotated.sum())
            totals = edges @ annotated
            np.divide(scores, np.where(totals > 0, totals, 1)[:, None], out=scores, where=terms)
            scores[np.ix_(totals == 0, terms)] = frequency
        return self.hierarchy_.cap(scores.clip(0, 1, out=scores))


class NetworkLogistic(FunctionLearner):
    """A logistic regression for each term on the genes' rows of the adjacency matrices (Liu et al. 2020).

    X is an `Evidence` with a network.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.
    random_state : int, default=0
        Seeds every random choice.
    n_jobs : int, default=1
        Threads; -1 takes all. Scores do not depend on it.
    """

    takes_arrays = takes_sparse = False

    def __init__(self, hierarchy: Hierarchy | None = None, random_state: int = 0, n_jobs: int = 1) -> None:
        self.hierarchy = hierarchy
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        self.genes_, labels = evidence.genes, labels.toarray()
        features, annotated = self._features(evidence), self.annotated_[:, self.hierarchy_.aspect_of_term]
        self.coefficients_ = self._regress(features, labels, annotated)
        # The threshold takes a second fit, so it uses terms spread evenly from the most to the least common.
        terms = np.argsort(-labels.sum(axis=0), kind="stable")[:: labels.shape[1] // THRESHOLD_TERMS + 1]
        labels, annotated = labels[:, terms], annotated[:, terms]
        tuning = tuning_rows(len(labels), self.random_state, validation, groups)
        trial = self._regress(features[~tuning], labels[~tuning], annotated[~tuning])
        self.threshold_ = best_threshold(
            labels[tuning], _probabilities(features[tuning], trial), annotated[tuning]
        )

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.hierarchy_.cap(_probabilities(self._features(evidence), self.coefficients_))

    def _features(self, evidence: Evidence) -> sparse.csr_array:
        rows = sparse.hstack(_adjacency_rows(evidence, self.genes_), format="csr")
        rows.indices, rows.indptr = sparse.safely_cast_index_arrays(rows)  # liblinear takes only 32 bits
        return rows

    def _regress(self, features: sparse.csr_array, labels: np.ndarray, annotated: np.ndarray) -> np.ndarray:
        """A column for each term, with the intercept last."""
        cases = zip(labels.T, annotated.T, strict=True)
        with threadpool_limits(1):
            jobs = (delayed(_regress_term)(features[rows], term[rows]) for term, rows in cases)
            return np.column_stack(Parallel(self.n_jobs, prefer="threads")(jobs))


def _regress_term(features: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    if labels.all() or not labels.any():
        intercept = logit((labels.sum() + 0.5) / (len(labels) + 1))
        return np.append(np.zeros(features.shape[1]), intercept).astype(np.float32)
    # liblinear penalises the intercept too; the scaling all but frees it.
    model = LogisticRegression(solver="liblinear", intercept_scaling=10, tol=1e-3).fit(features, labels)
    return np.append(model.coef_, model.intercept_).astype(np.float32)


def _probabilities(features: sparse.csr_array, coefficients: np.ndarray) -> np.ndarray:
    return expit(features @ coefficients[:-1] + coefficients[-1])


def _adjacency_rows(evidence: Evidence, training_genes: np.ndarray) -> list[sparse.csr_array]:
    """The selected genes' rows of each network, with weights scaled to at most 1."""
    networks = [block.values for block in evidence.of_kind("network").values()]
    if not networks:
        raise InputError("this method needs a network among the features")
    if not np.array_equal(evidence.genes, training_genes):
        raise InputError("this method scores only genes of the networks that it was trained on")
    return [edges[evidence.rows].astype(np.float32) / np.float32(edges.max() or 1) for edges in networks]
