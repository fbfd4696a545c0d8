"""Every metric of one function method's held-out scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from genelore.evaluation.cafa import cafa_metrics, information_accretion
from genelore.evaluation.calibration import calibration_error, calibration_table
from genelore.evaluation.hierarchical import hierarchical_metrics
from genelore.evaluation.intervals import bootstrap_weights, f_measure, interval, ratio
from genelore.evaluation.ranking import auroc, average_precision
from genelore.evaluation.threshold_counts import count_at_thresholds
from genelore.ontology.hierarchy import Hierarchy

FEWEST_GENES = 10
CURVE_POINTS = 200
CAFA_METRICS = ("fmax", "fmax_weighted", "smin")


@dataclass(frozen=True)
class HeldOutScores:
    """Held-out genes by terms. Only the cells of `judged` count; `thresholds` has a value per gene."""

    hierarchy: Hierarchy
    labels: np.ndarray
    judged: np.ndarray
    scores: np.ndarray
    thresholds: np.ndarray
    groups: np.ndarray | None = None
    seed: int = 0

    def metrics(self) -> pd.DataFrame:
        """`metric value low high note`, with 95% bootstrap intervals over genes (over terms, for term means)."""
        predicted = self.hierarchy.close(self._called).toarray()
        resampled = hierarchical_metrics(self.labels & self.judged, predicted, self._weights)
        resampled |= {"ap_micro": self._ap_micro(), "ap_per_term": self._ap_per_term(), **self._cafa()}
        rows = [(metric, *interval(values)) for metric, values in resampled.items()]
        rows.append(("calibration_error", calibration_error(self.calibration()), np.nan, np.nan))
        table = pd.DataFrame(rows, columns=["metric", "value", "low", "high"])
        table["note"] = np.where(table["value"].isna(), "too few held-out genes or scores for it", "")
        if len(self.labels) < FEWEST_GENES:
            note = f"{len(self.labels)} held-out genes; a figure needs {FEWEST_GENES}"
            return table.assign(value=np.nan, low=np.nan, high=np.nan, note=note)
        return table

    @cached_property
    def per_term(self) -> pd.DataFrame:
        """Each term's held-out results. `prior` is the average precision expected by chance."""
        labels, scores, judged = (np.ascontiguousarray(m.T) for m in (self.labels, self.scores, self.judged))
        cells = [
            (truth[kept], score[kept]) for truth, score, kept in zip(labels, scores, judged, strict=True)
        ]
        positives, called = (labels & judged).sum(axis=1), self._called.sum(axis=0)
        correct = (self._called & self.labels).sum(axis=0)
        precision, recall = ratio(correct, called), ratio(correct, positives)
        table = pd.DataFrame({"term": self.hierarchy.terms, "name": self.hierarchy.names})
        return table.assign(
            aspect=self.hierarchy.aspects,
            genes=positives,
            prior=ratio(positives, judged.sum(axis=1)),
            ap=[average_precision(*term) for term in cells],
            auroc=[auroc(*term) for term in cells],
            precision=np.where(called > 0, precision, np.nan),
            recall=np.where(positives > 0, recall, np.nan),
            f1=np.where(positives > 0, f_measure(precision, recall), np.nan),
        )

    def calibration(self) -> pd.DataFrame:
        return calibration_table(self.labels, self.scores * self.judged)

    def precision_recall(self) -> pd.DataFrame:
        """The micro-averaged curve."""
        thresholds, precision, recall = self._curves
        return pd.DataFrame({"threshold": thresholds, "precision": precision[0], "recall": recall[0]})

    @cached_property
    def _weights(self) -> np.ndarray:
        return bootstrap_weights(len(self.labels), self.seed, self.groups)

    @cached_property
    def _called(self) -> np.ndarray:
        return (self.scores >= self.thresholds[:, None]) & self.judged

    @cached_property
    def _curves(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        labels = self.labels & self.judged
        if not labels.any():
            nothing = np.zeros((len(self._weights), 1))
            return np.zeros(1), nothing, nothing
        thresholds = np.unique(
            np.quantile(self.scores[labels], np.linspace(0, 1, CURVE_POINTS), method="lower")
        )
        counts = count_at_thresholds(labels, np.where(self.judged, self.scores, -1), thresholds)
        correct = self._weights @ counts.correct
        precision = ratio(correct, self._weights @ counts.called)
        return thresholds, precision, ratio(correct, (self._weights @ counts.true)[:, None])

    def _ap_micro(self) -> np.ndarray:
        """The exact value, spread as the area under the coarser curve is spread."""
        _, precision, recall = self._curves
        areas = np.sum(precision * -np.diff(recall, append=0), axis=1)
        exact = average_precision(self.labels[self.judged], self.scores[self.judged])
        return np.clip(exact + areas - areas[0], 0, 1)

    def _ap_per_term(self) -> np.ndarray:
        defined = self.per_term["ap"].dropna().to_numpy()
        return (
            bootstrap_weights(len(defined), self.seed) @ defined / len(defined)
            if len(defined)
            else np.full(1, np.nan)
        )

    def _cafa(self) -> dict[str, np.ndarray]:
        """CAFA's metrics as the mean over aspects and, where there are several, for each."""
        by_aspect, aspects = {}, self.hierarchy.aspect_columns()
        for aspect, columns in aspects.items():
            genes = np.flatnonzero(self.judged[:, columns[0]])
            if len(genes) >= FEWEST_GENES:
                terms, cells = self.hierarchy.subset(columns), np.ix_(genes, columns)
                labels, scores = self.labels[cells], terms.lift(self.scores[cells])
                information = information_accretion(terms, labels)
                by_aspect[aspect] = cafa_metrics(labels, scores, information, self._weights[:, genes])
        undefined = dict.fromkeys(CAFA_METRICS, np.full(len(self._weights), np.nan))
        measured = list(by_aspect.values()) or [undefined]
        metrics = {name: np.mean([each[name] for each in measured], axis=0) for name in CAFA_METRICS}
        for aspect in aspects if len(aspects) > 1 else ():
            metrics |= {
                f"{name}_{aspect}": values for name, values in by_aspect.get(aspect, undefined).items()
            }
        return metrics
