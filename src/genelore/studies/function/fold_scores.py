"""One method's scores for the genes of one fold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class FoldScores:
    rows: np.ndarray
    scores: np.ndarray
    threshold: float
    source_weights: dict[str, float] = field(default_factory=dict)

    def save(self, folder: Path | str) -> None:
        save_arrays(vars(self), Path(folder, "scores.npz"))

    @classmethod
    def load(cls, folder: Path | str) -> "FoldScores":
        return cls(**load_arrays(Path(folder, "scores.npz")))


def gather(folds: Iterable[FoldScores]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of all folds in gene order, with their scores and the threshold that goes with each."""
    folds = list(folds)
    rows = np.concatenate([fold.rows for fold in folds])
    order = np.argsort(rows)
    thresholds = np.concatenate([np.full(len(fold.rows), fold.threshold, dtype=np.float32) for fold in folds])
    return rows[order], np.vstack([fold.scores for fold in folds])[order], thresholds[order]
