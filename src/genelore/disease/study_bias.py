"""Well studied genes have more of all evidence, and so rank high for any disease. These are the guards."""

import numpy as np
import pandas as pd

from genelore.features.evidence import Evidence

STRATA = 10


def annotation_counts(evidence: Evidence) -> np.ndarray:
    """For all genes, the number of their GO terms: a measure of how much they have been studied."""
    counts = (block.values.sum(axis=1) for block in evidence.of_kind("terms").values())
    return sum(counts, np.zeros(len(evidence.genes))).astype(int)


def annotation_strata(counts: np.ndarray) -> np.ndarray:
    """Each gene's tenth of the genome by annotation count. Equal counts stay together."""
    return np.searchsorted(np.sort(counts), counts) * STRATA // len(counts)


def lead_on_equally_annotated(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each gene's score less the median score of the genes with about as many annotations."""
    table = pd.DataFrame({"count": counts, "score": scores}).sort_values("count", kind="stable")
    window = max(len(table) // 50, 25)
    running_median = table["score"].rolling(window, center=True, min_periods=1).median()
    typical = running_median.groupby(table["count"]).transform("mean").sort_index()
    return scores - typical.to_numpy()
