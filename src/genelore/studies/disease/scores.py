"""One method's scores for the genome, gathered from the models that each scored a part of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.storage import load_arrays, save_arrays
from genelore.studies.disease.data import Training


@dataclass(frozen=True)
class Scores:
    scores: np.ndarray
    """The mean over draws; NaN for a gene that no model scored."""
    called: np.ndarray
    """Draws by genes: whether the score reached its model's threshold."""
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    """`settings`: what each model chose. If the method gives them: `reasons`, `resampled` scores and
    `known_groups` by gene, and PUDI's `partition` of each model's genes."""

    @classmethod
    def gather(cls, genes: int, parts: Iterable[tuple[Training, np.ndarray, float]]) -> "Scores":
        """Each part is a training, the scores of the genes that it scores, and the threshold."""
        parts = list(parts)
        scores = np.full((max(training.draw for training, _, _ in parts) + 1, genes), np.nan)
        called = np.zeros(scores.shape, dtype=bool)
        for training, values, threshold in parts:
            scores[training.draw, training.scored] = values
            called[training.draw, training.scored] = values >= threshold
        return cls(scores.mean(axis=0), called)

    def save(self, folder: Path | str) -> None:
        save_arrays({"scores": self.scores, "called": self.called}, Path(folder, "scores.npz"))
        for name, table in self.tables.items():
            table.to_parquet(Path(folder, f"{name}.parquet"))

    @classmethod
    def load(cls, folder: Path | str) -> "Scores":
        tables = {path.stem: pd.read_parquet(path) for path in Path(folder).glob("*.parquet")}
        return cls(**load_arrays(Path(folder, "scores.npz")), tables=tables)


def partition_unlabeled(scores: Scores) -> pd.DataFrame:
    """`fold draw gene set`: how each of PUDI's models divided its training genes."""
    return scores.tables["partition"]
