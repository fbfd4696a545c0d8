"""One method's scores for the genes of one fold, or of several."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class FoldScores:
    """`thresholds` has a value per gene: that of the model that scored it."""

    rows: np.ndarray
    scores: np.ndarray
    thresholds: np.ndarray
    source_weights: dict[str, float] = field(default_factory=dict)
    leave_one_out: sparse.csr_array | None = None
    """All the study's genes by terms: what the model of the unannotated genes gives its own training genes."""

    @classmethod
    def of_fold(
        cls,
        rows: np.ndarray,
        scores: np.ndarray,
        threshold: float,
        source_weights: dict[str, float] | None = None,
    ) -> "FoldScores":
        thresholds = np.full(len(rows), threshold, dtype=np.float32)
        return cls(rows, scores.astype(np.float32, copy=False), thresholds, source_weights or {})

    def save(self, folder: Path | str) -> None:
        save_arrays(vars(self) | {"scores": None}, Path(folder, "fold.npz"))
        np.save(Path(folder, "scores.npy"), self.scores)

    @classmethod
    def load(cls, *folders: Path | str) -> "FoldScores":
        def on_disk(folder: Path | str) -> FoldScores:
            scores = np.load(Path(folder, "scores.npy"), mmap_mode="r")
            return cls(**load_arrays(Path(folder, "fold.npz")) | {"scores": scores})

        rows = np.sort(np.concatenate([on_disk(folder).rows for folder in folders]))
        return cls.joined(map(on_disk, folders), rows, on_disk(folders[0]).scores.shape[1])

    @classmethod
    def joined(cls, folds: Iterable["FoldScores"], rows: np.ndarray, terms: int) -> "FoldScores":
        """The folds in the order of their `rows`, with their mean source weights. Only one is ever held twice."""
        scores, thresholds = np.empty((len(rows), terms), np.float32), np.empty(len(rows), np.float32)
        source_weights, leave_one_out = [], None
        for fold in folds:
            places = np.searchsorted(rows, fold.rows)
            scores[places], thresholds[places] = fold.scores, fold.thresholds
            source_weights.append(fold.source_weights)
            if fold.leave_one_out is not None:
                leave_one_out = fold.leave_one_out
            del fold  # before the next is made
        return cls(rows, scores, thresholds, pd.DataFrame(source_weights).mean().to_dict(), leave_one_out)
