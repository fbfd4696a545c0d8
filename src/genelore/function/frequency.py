"""The baseline that looks at no evidence."""

import numpy as np

from genelore.evaluation.ratios import ratio
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels


class Frequency(FunctionLearner):
    """Gives every gene the same scores: each term's share of the training genes annotated in its aspect."""

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        positives, genes = labels.sum(axis=0), self.annotated_.sum(axis=0)[self.hierarchy_.aspect_of_term]
        self.shares_ = ratio(positives, genes).astype(np.float32)
        # A threshold calls whole terms, so the best micro F1 needs only their totals.
        order = np.argsort(-self.shares_)
        f1 = ratio(positives[order].cumsum(), genes[order].cumsum() + positives.sum())
        self.threshold_ = float(self.shares_[order[f1.argmax()]]) or 0.5

    def _score(self, evidence: Evidence) -> np.ndarray:
        return np.tile(self.shares_, (len(evidence), 1))
