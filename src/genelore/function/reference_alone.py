"""The baseline that learns nothing from a study's own annotations."""

import numpy as np

from genelore.errors import InputError
from genelore.evaluation.hierarchical import best_threshold
from genelore.features.alignment import column_mover
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels

GENES_FOR_THRESHOLD = 2000


class ReferenceAlone(FunctionLearner):
    """Passes on the scores of the study's reference. X is an `Evidence` with a block of the kind `reference`."""

    takes_arrays = takes_sparse = False

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        if not evidence.of_kind("reference"):
            raise InputError("this method needs a reference")
        rows = slice(None, None, len(evidence) // GENES_FOR_THRESHOLD + 1)
        judged = self.annotated_[rows][:, self.hierarchy_.aspect_of_term]
        self.threshold_ = best_threshold(labels[rows].toarray()[judged], self._score(evidence[rows])[judged])

    def _score(self, evidence: Evidence) -> np.ndarray:
        (block,) = evidence.of_kind("reference").values()
        mover = column_mover(block.columns, self.hierarchy_.terms)
        return self.hierarchy_.cap((block.values[evidence.rows] @ mover).toarray())
