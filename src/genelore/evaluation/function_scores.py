"""Every metric of one function method's held-out scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.cafa import cafa_metrics_of_chunks, information_accretion
from genelore.evaluation.calibration import CONFIDENT, calibration_error, calibration_table
from genelore.evaluation.hierarchical import hierarchical_metrics
from genelore.evaluation.intervals import bootstrap_weights, interval
from genelore.evaluation.ranking import auroc, average_precision, average_precision_among
from genelore.evaluation.ratios import f_measure, ratio
from genelore.evaluation.threshold_counts import count_at_thresholds
from genelore.ontology.hierarchy import Hierarchy

FEWEST_HELD_OUT = 10
CURVE_POINTS = 200
CELLS_AT_ONCE = 16_000_000
CAFA_METRICS = ("fmax", "fmax_weighted", "smin")


@dataclass(frozen=True)
class HeldOutScores:
    """Held-out genes by terms. A gene counts in the aspects that `judged` marks, and has its own threshold.

    The scores of a large genome fill gigabytes, so nothing here copies them whole.
    """

    hierarchy: Hierarchy
    labels: sparse.csr_array
    judged: np.ndarray
    scores: np.ndarray
    thresholds: np.ndarray
    groups: np.ndarray | None = None
    seed: int = 0

    def metrics(self) -> pd.DataFrame:
        """`metric value low high note`, with 95% bootstrap intervals over genes (over terms, for term means)."""
        resampled = hierarchical_metrics(self._truth, self.hierarchy.close(self._called), self._weights)
        resampled |= {"ap_micro": self._ap_micro(), "ap_per_term": self._ap_per_term(), **self._cafa()}
        rows = [(metric, *interval(values)) for metric, values in resampled.items()]
        rows.append(("calibration_error", calibration_error(self.calibration), np.nan, np.nan))
        table = pd.DataFrame(rows, columns=["metric", "value", "low", "high"])
        table["note"] = np.where(table["value"].isna(), "too few held-out genes or scores for it", "")
        if len(self.scores) < FEWEST_HELD_OUT:
            note = f"{len(self.scores)} held-out genes; a figure needs {FEWEST_HELD_OUT}"
            return table.assign(value=np.nan, low=np.nan, high=np.nan, note=note)
        return table

    @cached_property
    def per_term(self) -> pd.DataFrame:
        """Each term's held-out results. `prior` is the average precision expected by chance."""
        ap, area = np.transpose([(average_precision(*term), auroc(*term)) for term in self._by_term()])
        positives, called = self._truth.sum(axis=0), self._called.sum(axis=0)
        correct = (self._called * self._truth).sum(axis=0)
        precision, recall = ratio(correct, called), ratio(correct, positives)
        table = pd.DataFrame({"term": self.hierarchy.terms, "name": self.hierarchy.names})
        return table.assign(
            aspect=self.hierarchy.aspects,
            genes=positives,
            prior=ratio(positives, self.judged.sum(axis=0)[self.hierarchy.aspect_of_term]),
            ap=ap,
            auroc=area,
            precision=np.where(called > 0, precision, np.nan),
            recall=np.where(positives > 0, recall, np.nan),
            f1=np.where(positives > 0, f_measure(precision, recall), np.nan),
        )

    @cached_property
    def calibration(self) -> pd.DataFrame:
        truths, confident = [], []
        for _, labels, scores in self._by_gene():
            truths.append(labels[scores > CONFIDENT])
            confident.append(scores[scores > CONFIDENT])
        return calibration_table(np.concatenate(truths), np.concatenate(confident))

    def precision_recall(self) -> pd.DataFrame:
        """The micro-averaged curve."""
        thresholds, precision, recall = self._curves
        return pd.DataFrame({"threshold": thresholds, "precision": precision[0], "recall": recall[0]})

    def _by_gene(self) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """Chunks of the genes, with their labels and scores. A cell that is not judged scores -1."""
        for genes in chunks(len(self.scores), CELLS_AT_ONCE // len(self.hierarchy) + 1):
            judged = self.judged[genes].take(self.hierarchy.aspect_of_term, axis=1)
            yield genes, self.labels[genes].toarray() & judged, np.where(judged, self.scores[genes], -1)

    def _by_term(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each term's labels and scores, over the genes that are judged on it."""
        labels, judged = self.labels.T.tocsr(), np.ascontiguousarray(self.judged.T)
        for terms in chunks(len(self.hierarchy), 64):
            # Gathered first, the columns are transposed within the processor's cache.
            scores = self.scores[:, terms].copy().T.copy()
            aspects = self.hierarchy.aspect_of_term[terms]
            for truth, score, aspect in zip(labels[terms].toarray(), scores, aspects, strict=True):
                yield truth[judged[aspect]], score[judged[aspect]]

    @cached_property
    def _weights(self) -> np.ndarray:
        return bootstrap_weights(len(self.scores), self.seed, self.groups)

    @cached_property
    def _truth(self) -> sparse.csr_array:
        truth = self.labels.tocoo(copy=True)
        truth.data &= self.judged[truth.row, self.hierarchy.aspect_of_term[truth.col]]
        truth.eliminate_zeros()
        return truth.tocsr()

    @cached_property
    def _called(self) -> sparse.csr_array:
        called = (scores >= self.thresholds[genes, None] for genes, _, scores in self._by_gene())
        return sparse.vstack(list(map(sparse.csr_array, called)), "csr")

    @cached_property
    def _positives(self) -> np.ndarray:
        return self.scores[self._truth.nonzero()]

    @cached_property
    def _curves(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if not len(self._positives):
            nothing = np.zeros((len(self._weights), 1))
            return np.zeros(1), nothing, nothing
        thresholds = np.unique(np.quantile(self._positives, np.linspace(0, 1, CURVE_POINTS), method="lower"))
        parts = ((labels, scores) for _, labels, scores in self._by_gene())
        (counts,) = count_at_thresholds(parts, thresholds, [np.ones(len(self.hierarchy))])
        correct = self._weights @ counts.correct
        precision = ratio(correct, self._weights @ counts.called)
        return thresholds, precision, ratio(correct, (self._weights @ counts.true)[:, None])

    def _ap_micro(self) -> np.ndarray:
        """The exact value, spread as the area under the coarser curve is spread."""
        _, precision, recall = self._curves
        areas = np.sum(precision * -np.diff(recall, append=0), axis=1)
        exact = average_precision_among(self._positives, (scores for *_, scores in self._by_gene()))
        return np.clip(exact + areas - areas[0], 0, 1)

    def _ap_per_term(self) -> np.ndarray:
        defined = self.per_term["ap"].dropna().to_numpy()
        if not len(defined):
            return np.full(1, np.nan)
        return bootstrap_weights(len(defined), self.seed) @ defined / len(defined)

    def _cafa(self) -> dict[str, np.ndarray]:
        """CAFA's metrics as the mean over aspects and, where there are several, for each."""
        aspects = self.hierarchy.aspect_columns()
        by_aspect = {
            aspect: self._cafa_of_aspect(np.flatnonzero(judged), columns)
            for (aspect, columns), judged in zip(aspects.items(), self.judged.T, strict=True)
            if judged.sum() >= FEWEST_HELD_OUT
        }
        undefined = dict.fromkeys(CAFA_METRICS, np.full(len(self._weights), np.nan))
        measured = list(by_aspect.values()) or [undefined]
        metrics = {name: np.mean([each[name] for each in measured], axis=0) for name in CAFA_METRICS}
        if len(aspects) > 1:
            for aspect in aspects:
                for name, values in by_aspect.get(aspect, undefined).items():
                    metrics[f"{name}_{aspect}"] = values
        return metrics

    def _cafa_of_aspect(self, genes: np.ndarray, columns: np.ndarray) -> dict[str, np.ndarray]:
        terms, labels = self.hierarchy.subset(columns), self.labels[genes][:, columns]
        parts = (
            (labels[part].toarray(), terms.lift(self.scores[genes[part]].take(columns, axis=1)))
            for part in chunks(len(genes), CELLS_AT_ONCE // len(self.hierarchy) + 1)
        )
        return cafa_metrics_of_chunks(
            parts, len(terms), information_accretion(terms, labels), self._weights[:, genes]
        )
