"""Evidence as one dense table, for learners that take nothing else."""

from typing import Self

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import StandardScaler

from genelore.features.evidence import Evidence

COMPONENTS = 64


class DenseTable:
    """Tables as they are, and each wide sparse block as its leading components over the training genes."""

    def fit(self, evidence: Evidence) -> Self:
        self.reducers_ = {
            name: TruncatedSVD(COMPONENTS, random_state=0).fit(block.values[evidence.rows].astype(float))
            for name, block in evidence.of_kind("domains", "terms", "network").items()
            if block.values.shape[1] > COMPONENTS
        }
        self.scaler_ = StandardScaler().fit(self.raw(evidence))
        return self

    def raw(self, evidence: Evidence) -> np.ndarray:
        """Genes by columns, NaN where a value is missing."""
        parts = [block.values[evidence.rows] for block in evidence.of_kind("table", "embeddings").values()]
        for name, block in evidence.of_kind("domains", "terms", "network").items():
            rows = block.values[evidence.rows]
            parts.append(self.reducers_[name].transform(rows) if name in self.reducers_ else rows.toarray())
        return np.hstack(parts, dtype=float)

    def z_scores(self, evidence: Evidence) -> np.ndarray:
        """A missing value gets the training mean, which is 0."""
        return np.nan_to_num(self.scaler_.transform(self.raw(evidence)))
