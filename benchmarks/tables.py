"""A benchmark table by its name in `plan`."""

import pandas as pd

from benchmarks import disease_tables, function_tables
from benchmarks.plan import TABLES

MAKERS = {"function": function_tables, "disease": disease_tables}


def benchmark_table(name: str, files: list[str]) -> pd.DataFrame:
    """Each table is made by the function of its name."""
    task, _, _ = TABLES[name]
    return getattr(MAKERS[task], name)(files)
