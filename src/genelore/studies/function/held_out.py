"""A method's held-out scores, written out and evaluated."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from genelore.chunks import chunks
from genelore.evaluation.function_scores import HeldOutScores
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores

GENES_AT_ONCE = 16_000


def write_held_out(data: FunctionData, folds: FoldScores, path: Path | str) -> None:
    """Genes (the index) by terms."""

    def table_of(genes: slice) -> pa.Table:
        index = pd.Index(data.genes[folds.rows[genes]], name="gene")
        return pa.Table.from_pandas(
            pd.DataFrame(folds.scores[genes], index, data.hierarchy.terms), nthreads=1
        )

    first, *others = chunks(len(folds.rows), GENES_AT_ONCE)
    table = table_of(first)
    with pq.ParquetWriter(path, table.schema, use_dictionary=False, write_statistics=False) as file:
        file.write(table)
        for genes in others:
            file.write(table_of(genes))


def evaluation_tables(data: FunctionData, folds: FoldScores, seed: int) -> dict[str, pd.DataFrame]:
    is_judged = data.judged_aspects[folds.rows].any(axis=1)
    counted = slice(None) if is_judged.all() else is_judged  # a slice does not copy the scores
    rows = folds.rows[counted]
    held_out = HeldOutScores(
        data.hierarchy,
        data.truth[rows],
        data.judged_aspects[rows],
        folds.scores[counted],
        folds.thresholds[counted],
        None if data.groups is None else data.groups[rows],
        seed,
    )
    return {
        "metrics": held_out.metrics(),
        "terms": held_out.per_term,
        "precision_recall": held_out.precision_recall(),
        "calibration": held_out.calibration,
        "source_weights": pd.DataFrame(folds.source_weights.items(), columns=["source", "weight"]),
    }
