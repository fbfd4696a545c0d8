"""A method's held-out scores, and their evaluation."""

from collections.abc import Iterator

import pandas as pd

from genelore.chunks import chunks
from genelore.evaluation.function_scores import HeldOutScores
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores

GENES_AT_ONCE = 16_000


def held_out_scores(data: FunctionData, folds: FoldScores) -> Iterator[pd.DataFrame]:
    """Genes (the index) by terms, in chunks of genes."""
    for genes in chunks(len(folds.rows), GENES_AT_ONCE):
        index = pd.Index(data.genes[folds.rows[genes]], name="gene")
        yield pd.DataFrame(folds.scores[genes], index, data.hierarchy.terms)


def evaluate_function_method(data: FunctionData, folds: FoldScores, seed: int) -> dict[str, pd.DataFrame]:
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


def function_metrics(by_method: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """The metrics of a study's methods in one table."""
    return pd.concat(by_method, names=["method", None]).reset_index("method")
