"""A method's held-out scores, written out and evaluated."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from genelore.evaluation.function_scores import HeldOutScores
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores, gather


def write_held_out(data: FunctionData, folds: list[FoldScores], path: Path | str) -> None:
    """Genes (the index) by terms."""
    rows, scores, _ = gather(folds)
    table = pd.DataFrame(scores, pd.Index(data.genes[rows], name="gene"), data.hierarchy.terms)
    pq.write_table(
        pa.Table.from_pandas(table, nthreads=1), path, use_dictionary=False, write_statistics=False
    )


def evaluation_tables(data: FunctionData, folds: list[FoldScores], seed: int) -> dict[str, pd.DataFrame]:
    rows, scores, thresholds = gather(folds)
    counted = data.judged_aspects[rows].any(axis=1)
    rows = rows[counted]
    groups = None if data.groups is None else data.groups[rows]
    held_out = HeldOutScores(
        data.hierarchy,
        data.truth[rows].toarray(),
        data.judged(rows),
        scores[counted],
        thresholds[counted],
        groups,
        seed,
    )
    weights = pd.DataFrame([fold.source_weights for fold in folds], dtype=np.float64).mean()
    return {
        "metrics": held_out.metrics(),
        "terms": held_out.per_term,
        "precision_recall": held_out.precision_recall(),
        "calibration": held_out.calibration(),
        "source_weights": weights.rename_axis("source").reset_index(name="weight"),
    }
