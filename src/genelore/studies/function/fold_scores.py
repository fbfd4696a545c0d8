"""One method's scores for the genes of one fold, or of several."""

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
        """The folds in gene order, with their mean source weights. Only one fold is ever held twice."""
        folds = [load_arrays(Path(folder, "fold.npz")) for folder in folders]
        rows = np.sort(np.concatenate([fold["rows"] for fold in folds]))
        terms = np.load(Path(folders[0], "scores.npy"), mmap_mode="r").shape[1]
        scores, thresholds = np.empty((len(rows), terms), np.float32), np.empty(len(rows), np.float32)
        for folder, fold in zip(folders, folds, strict=True):
            places = np.searchsorted(rows, fold["rows"])
            scores[places] = np.load(Path(folder, "scores.npy"), mmap_mode="r")
            thresholds[places] = fold["thresholds"]
        return cls(
            rows,
            scores,
            thresholds,
            pd.DataFrame([fold["source_weights"] for fold in folds]).mean().to_dict(),
            next((fold["leave_one_out"] for fold in folds if fold["leave_one_out"] is not None), None),
        )
