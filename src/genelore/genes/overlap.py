"""The check that two files speak of the same genes."""

from collections.abc import Iterable
from itertools import islice

import pandas as pd

from genelore.errors import InputError
from genelore.genes.names import first_name

LEAST_SHARE = 0.1


def hardly_overlap(shared: int, ours: int, theirs: int) -> bool:
    return shared < LEAST_SHARE * min(ours, theirs)


def overlap_error(what: str, shared: int, ids: Iterable[str], expected: Iterable[str]) -> InputError:
    return InputError(
        f"only {shared} ids of {what} match the study's genes. Its ids look like {_some(ids)}; "
        f"the study's look like {_some(expected)}. Check that both are of one organism, "
        "and add a table that links the two kinds of id under `id_maps`."
    )


def _some(ids: Iterable[str]) -> str:
    return ", ".join(first_name(pd.Series(list(islice(ids, 4)), dtype="str")).str[:40])
