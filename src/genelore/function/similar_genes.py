"""A vote of the most similar annotated genes, tuned within the training genes. Subclasses say what is similar."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.cafa import cafa_metrics
from genelore.evaluation.hierarchical import best_threshold
from genelore.evaluation.ranking import average_precision
from genelore.evaluation.ratios import ratio
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels
from genelore.function.weighted_labels import weighted_labels
from genelore.matrices import strongest_links

MOST_VOTERS, TUNING_GENES, GENES_AT_ONCE = 300, 1000, 500
GRID = {
    "power": (0, 1, 2, 4, 8, 16),
    "voters": (3, 10, 30, 100, MOST_VOTERS),
    "prior_weight": (0.01, 0.1, 1, 10),
}

Similarities: TypeAlias = Callable[[slice], Any]  # some of the genes by the training genes, dense or sparse
Neighbours: TypeAlias = tuple[np.ndarray, np.ndarray]  # genes by MOST_VOTERS: training rows, similarities


@dataclass(frozen=True)
class VoteSettings:
    """The closest `voters` count by their similarity to the `power`.

    The term's frequency votes too, as `prior_weight` genes of a typical gene's best similarity.
    """

    measure: str
    power: float = 2
    voters: int = 30
    prior_weight: float = 0.1


class SimilarGeneVote(FunctionLearner):
    """A subclass writes `_learn_measures` and `_similarities`.

    Attributes
    ----------
    settings_ : list of VoteSettings
        For each aspect, those with the best sum of Fmax and average precision on up to 1,000 training genes,
        each scored without its own group.
    """

    def _learn_measures(self, evidence: Evidence) -> list[str]:
        """Keep what `_similarities` needs of the training genes, and name the measures to choose from."""
        raise NotImplementedError

    def _similarities(self, evidence: Evidence, measure: str) -> Similarities:
        raise NotImplementedError

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        self.labels_ = sparse.csr_array(labels, dtype=np.float32)
        groups = np.arange(len(evidence)) if groups is None else np.unique(groups, return_inverse=True)[1]
        sample = np.unique(np.linspace(0, len(evidence) - 1, TUNING_GENES).astype(int))
        neighbours, self.typical_ = {}, {}
        for measure in self._learn_measures(evidence):
            rows, similarity = self._neighbours(evidence[sample], measure)
            similarity[groups[rows] == groups[sample, None]] = 0
            neighbours[measure], best = (rows, similarity), similarity.max(axis=1)
            self.typical_[measure] = float(np.median(best[best > 0])) if best.any() else 1.0

        self.settings_, truths, scores = [], [], []
        for aspect, terms in enumerate(self.hierarchy_.aspect_columns().values()):
            judged = self.annotated_[sample, aspect]
            truth = labels[sample[judged]][:, terms].toarray()
            of_judged = {name: (rows[judged], close[judged]) for name, (rows, close) in neighbours.items()}
            settings = self._tuned(aspect, of_judged, truth)
            self.settings_.append(settings)
            truths.append(truth.ravel())
            scores.append(self._vote(aspect, of_judged[settings.measure], settings).ravel())
        self.threshold_ = best_threshold(np.concatenate(truths), np.concatenate(scores))

    def _score(self, evidence: Evidence) -> np.ndarray:
        measures = {settings.measure for settings in self.settings_}
        neighbours = {measure: self._neighbours(evidence, measure) for measure in measures}
        scores = np.empty((len(evidence), len(self.hierarchy_)), dtype=np.float32)
        for aspect, settings in enumerate(self.settings_):
            rows, similarity = neighbours[settings.measure]
            terms = self.hierarchy_.aspect_of_term == aspect
            for genes in chunks(len(evidence), 10 * GENES_AT_ONCE):
                scores[genes, terms] = self._vote(aspect, (rows[genes], similarity[genes]), settings)
        return scores

    def _tuned(self, aspect: int, neighbours: dict[str, Neighbours], truth: np.ndarray) -> VoteSettings:
        """One setting at a time, twice over."""

        @cache
        def accuracy(settings: VoteSettings) -> float:
            scores = self._vote(aspect, neighbours[settings.measure], settings)
            return float(cafa_metrics(truth, scores)["fmax"] + average_precision(truth, scores))

        best = VoteSettings(next(iter(neighbours)))
        if not truth.any():
            return best
        choices: list[tuple[str, Any]] = [("measure", list(neighbours)), *GRID.items()]
        for name, values in 2 * choices:
            best = max([best, *(replace(best, **{name: value}) for value in values)], key=accuracy)
        return best

    def _vote(self, aspect: int, neighbours: Neighbours, settings: VoteSettings) -> np.ndarray:
        rows, similarity = neighbours
        labels = self.labels_[:, self.hierarchy_.aspect_of_term == aspect]
        annotated = self.annotated_[:, aspect]
        votes = (similarity > 0) & annotated[rows]
        votes &= votes.cumsum(axis=1) <= settings.voters
        genes = votes.nonzero()[0]
        # A duplicate's weight, where most genes have no close homolog, is past the range of single precision.
        weights = (similarity[votes].astype(float) / self.typical_[settings.measure]) ** settings.power
        totals = np.bincount(genes, weights, len(rows)) + settings.prior_weight
        shares = (weights / totals[genes]).astype(np.float32)
        scores = weighted_labels(
            sparse.csr_array((shares, (genes, rows[votes])), (len(rows), len(annotated))), labels
        )
        prior = ratio(annotated @ labels, annotated.sum()).astype(np.float32)
        scores += np.outer((settings.prior_weight / totals).astype(np.float32), prior)
        return scores.clip(max=1, out=scores)

    def _neighbours(self, evidence: Evidence, measure: str) -> Neighbours:
        similarities = self._similarities(evidence, measure)
        rows = np.zeros((len(evidence), MOST_VOTERS), dtype=np.int32)
        similarity = np.zeros(rows.shape, dtype=np.float32)
        for genes in chunks(len(evidence), GENES_AT_ONCE):
            rows[genes], similarity[genes] = strongest_links(similarities(genes), MOST_VOTERS)
        return rows, similarity
