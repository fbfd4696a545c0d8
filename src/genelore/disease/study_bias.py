"""Well studied genes have more of all evidence, and so rank high for any disease. These are the guards."""

import numpy as np
import pandas as pd

from genelore.features.evidence import Evidence

STRATA = 10
FLAGGED_TOP = 0.1


def annotation_counts(evidence: Evidence) -> np.ndarray:
    """For all genes, the number of their GO terms: a measure of how much they have been studied."""
    counts = (block.values.sum(axis=1) for block in evidence.of_kind("terms").values())
    return sum(counts, np.zeros(len(evidence.genes))).astype(int)


def annotation_strata(counts: np.ndarray) -> np.ndarray:
    """Each gene's tenth of the genome by annotation count. Equal counts stay together."""
    return np.searchsorted(np.sort(counts), counts) * STRATA // len(counts)


def mostly_fame(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Genes in the top tenth that get over half of their lead on the median gene from being well studied.

    That part is the lead of the median gene among those with about as many annotations.
    """
    table = pd.DataFrame({"count": counts, "score": scores}).sort_values("count", kind="stable")
    typical = table["score"].rolling(max(len(table) // 50, 25), center=True, min_periods=1).median()
    expected = typical.groupby(table["count"]).transform("mean").sort_index().to_numpy()
    middle, is_top = np.median(scores), scores > np.quantile(scores, 1 - FLAGGED_TOP)
    return is_top & (expected - middle > (scores - middle) / 2)
