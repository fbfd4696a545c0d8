"""Whether scores are probabilities, for each kind of gene and term."""

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import score_band
from genelore.studies.function.data import FunctionData


def calibration_by_kind(data: FunctionData, hidden: pd.DataFrame) -> pd.DataFrame:
    """`has_paralog terms score observed predictions genes margin`: a row for each band of scores.

    `terms` is "rare" or "all". `margin` is half the 95% interval of `observed`. It takes a gene and its
    paralogs as one observation, since their terms are right or wrong together.
    """
    family = hidden["gene"] if data.paralogs is None else data.paralogs[hidden["gene"]]
    cells = hidden[["has_paralog", "gene", "score", "known"]].assign(
        band=score_band(hidden["score"]), family=family
    )
    cells = pd.concat([cells[hidden["is_rare"]].assign(terms="rare"), cells.assign(terms="all")])
    kind = ["has_paralog", "terms", "band"]
    bands = cells.groupby(kind).agg(
        score=("score", "mean"),
        observed=("known", "mean"),
        predictions=("gene", "size"),
        genes=("gene", "nunique"),
    )
    families = cells.groupby([*kind, "family"])["known"].agg(["sum", "size"]).join(bands["observed"])
    squared_errors = (families["sum"] - families["size"] * families["observed"]) ** 2
    bands["margin"] = 1.96 * np.sqrt(squared_errors.groupby(kind).sum()) / bands["predictions"]
    return bands.reset_index().drop(columns="band")
