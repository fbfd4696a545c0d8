"""What is said of a known layout of table, and how a table is recognised as one. `catalogue` lists them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from genelore.formats.namespaces import plain_name

ROWS_TRIED, LEAST_FITTING = 20, 0.9


class Skip(NamedTuple):
    """Rows that do not count: those whose cell in `column` is all of the pattern `cells`, in any letter case."""

    what: str
    column: str
    cells: str


@dataclass(frozen=True)
class Layout:
    """Columns are given as patterns of their plain names: in lower case, without spaces or punctuation."""

    name: str
    serves: str
    """The kinds of input that it can be, with spaces between."""
    signature: str = ""
    """The columns by which its header is known, with spaces between."""
    headless: str = ""
    """For a file without a header: its columns in order, with `-` for one that is not used."""
    cells: Mapping[str, str] = field(default_factory=dict)
    """With `headless`: the patterns of cells by which it is known."""
    genes: Mapping[str, str] = field(default_factory=dict)
    """The columns that name a row's gene, with their namespaces. Without any, the data settles them."""
    partners: Mapping[str, str] = field(default_factory=dict)
    """The same for the other end of an edge."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """Other columns by role, where `catalogue.USUAL_ROLES` would miss them."""
    not_data: str = ""
    """Columns of numbers that are no evidence."""
    skip: tuple[Skip, ...] = ()
    flags: Mapping[str, str] = field(default_factory=dict)
    """By a pattern in the `grade` column, why a link is not firm. Default: `catalogue.USUAL_GRADES`."""
    suffix: str = ""
    """What is cut from the end of each domain or weight."""
    full_weight: float = 1
    warning: str = ""
    refusal: str = ""

    def without_suffix(self, cells: pd.Series) -> pd.Series:
        return cells.str.replace(f"{self.suffix}$", "", regex=True) if self.suffix else cells

    def fits_header(self, header: Iterable[object]) -> bool:
        names, wanted = _plain_names(tuple(header)), self.signature.split()
        return bool(wanted) and all(re.search(f"(?m)^({each})$", names) for each in wanted)

    def fits_cells(self, rows: pd.DataFrame) -> bool:
        places = self.headless.split()
        if not self.cells or rows.empty or rows.shape[1] <= max(map(places.index, self.cells)):
            return False
        columns = ((rows.iloc[:ROWS_TRIED, places.index(name)], cells) for name, cells in self.cells.items())
        return all(column.str.fullmatch(cells).mean() >= LEAST_FITTING for column, cells in columns)


@lru_cache(maxsize=1)
def _plain_names(header: tuple[object, ...]) -> str:
    return "\n".join(map(plain_name, header))


def find_column(columns: Iterable[object], *patterns: str) -> str | None:
    """The first column whose plain name is all of a pattern. Earlier patterns win."""
    names = [name for name in columns if isinstance(name, str)]
    matches = (name for pattern in patterns for name in names if re.fullmatch(pattern, plain_name(name)))
    return next(matches, None)
