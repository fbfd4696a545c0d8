"""What a sample of a column's cells says about whether it holds genes."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from genelore.formats.grids import label
from genelore.formats.namespaces import (
    INDEX_NAMES,
    LIST_MARK,
    NAMESPACES,
    VAGUE_NAMES,
    WHOLE_NUMBER,
    namespace_of,
    plain_name,
    with_prefix,
)
from genelore.formats.numbers import MISSING, NUMBER
from genelore.formats.tables import Column, Table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ALIAS, ID, PREVIOUS, SYMBOL
from genelore.genes.spelling import SEVERAL_NAMES, undecorated

MOST_ROWS, FEWEST_ROWS, MOST_CELLS = 500, 100, 10_000
# NA and nan are genes too, but a column does not become one of genes through them.
GAPS = MISSING | {"---"}
IS_NUMBER, IS_WHOLE = re.compile(NUMBER).fullmatch, re.compile(WHOLE_NUMBER).fullmatch
IS_PROSE = re.compile(r"[^\s,;|/]\s+[^\s,;|/(]").search
IS_TERM = re.compile("(GO|HP|ECO|MONDO|ORPHA|PMID|NCBITaxon|taxon):").match
NAMESPACE_OF_RANK = {ID: "id", SYMBOL: "symbol", PREVIOUS: "symbol", ALIAS: "symbol"}


@dataclass(frozen=True, eq=False)
class ColumnSample:
    """A column of words or whole numbers. The arrays cover the same rows in all samples of a table."""

    column: Column
    stated: str | None
    """The namespace that its name states."""
    is_numbers: bool
    numbers_the_rows: bool
    values: np.ndarray
    """None where a cell is empty."""
    genes: np.ndarray
    """The key of each value, or None."""
    ranks: np.ndarray

    @cached_property
    def distinct_values(self) -> int:
        return len(set(self.values) - {None})

    @cached_property
    def distinct_genes(self) -> int:
        return len(set(self.genes) - {None})

    @cached_property
    def share_matched(self) -> float:
        return pd.notna(self.genes).sum() / max(pd.notna(self.values).sum(), 1)

    @property
    def is_vague(self) -> bool:
        """Whether it is named as ids of something, or not named at all as R's row names are."""
        return isinstance(self.column, str) and bool(
            re.fullmatch(rf"{VAGUE_NAMES}|column\d+|unnamed0|x1?", plain_name(self.column))
        )

    @property
    def states_its_numbers(self) -> bool:
        return self.stated is not None and NAMESPACES[self.stated].prefix is not None

    @property
    def namespace(self) -> str:
        if self.stated:
            return self.stated
        return NAMESPACE_OF_RANK[max(int(np.nanmedian(self.ranks)), ID)] if self.distinct_genes else "product"

    def agrees_with(self, other: "ColumnSample") -> bool:
        """Whether the two mostly name the same gene, on the rows where both name one."""
        both = pd.notna(self.genes) & pd.notna(other.genes)
        return 2 * (self.genes[both] == other.genes[both]).sum() > both.sum()

    def determines(self, other: "ColumnSample") -> bool:
        """Whether nearly each of its values goes with just one of the other's."""
        pairs = {pair for pair in zip(self.values, other.values, strict=True) if None not in pair}
        return len({own for own, _ in pairs}) >= 0.9 * len(pairs)

    def __str__(self) -> str:
        first = [value for value in dict.fromkeys(self.values) if value][:3]
        return f"{label(self.column)!r} ({', '.join(first)})"


def sample_columns(table: Table, others: Collection[Column] = ()) -> list[ColumnSample]:
    """Samples of the columns that could hold names, less those with `others` roles. None is matched yet."""
    cells = table.cells
    size = min(len(cells), max(FEWEST_ROWS, min(MOST_ROWS, MOST_CELLS // cells.shape[1])))
    rows = cells.iloc[np.linspace(0, len(cells) - 1, size).astype(int)].to_numpy(object)
    samples = []
    for column, values in zip(cells, rows.T, strict=True):
        if column in others or _is_measured(values):
            continue
        filled = [value for value in values if value.lower() not in GAPS]
        stated = namespace_of(column)
        is_prose = _mostly(IS_PROSE, filled) and not _lists_names(filled, stated)
        if cells.shape[1] > 1 and (is_prose or all(map(IS_TERM, filled))):
            continue
        is_numbers = _mostly(IS_WHOLE, filled)
        if is_numbers and table.clues.ids and (stated is None or NAMESPACES[stated].prefix is None):
            stated = table.clues.ids if stated or len(cells.columns) == 1 else None
        values = np.array([None if value.lower() in GAPS else value for value in values], dtype=object)
        counts_rows = is_numbers and numbers_the_rows(cells[column], values)
        no_genes, no_ranks = np.full(size, None), np.full(size, np.nan)
        samples.append(ColumnSample(column, stated, is_numbers, counts_rows, values, no_genes, no_ranks))
    return samples


def _mostly(fits: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)


def _is_measured(values: np.ndarray) -> bool:
    """Ids are words or whole numbers. A stray fraction may be an id that a spreadsheet damaged."""
    fractions = 0
    for value in values:
        fractions += bool(IS_NUMBER(value)) and not IS_WHOLE(value)
        if fractions > min(3, len(values) // 10):
            return True
    return False


def _lists_names(cells: list[str], stated: str | None) -> bool:
    """Whether cells with spaces hold several names each, as in `TP53 P53`, and not descriptions."""
    ordinary_words = sum(word.isalpha() and word[1:].islower() for word in " ".join(cells).split())
    return stated is not None and 2 * ordinary_words < len(cells)


def numbers_the_rows(cells: pd.Series, sample: np.ndarray | None = None) -> bool:
    """Whether the cells are 0, 1, 2... or 1, 2, 3..., in any order."""
    if sample is not None and len(set(sample)) < len(sample):
        return False
    if not cells.str.fullmatch("[0-9]{1,9}").all():
        return False
    numbers = np.sort(cells.astype("int64").to_numpy())
    return bool(numbers[0] <= 1 and (np.diff(numbers) == 1).all())


def is_row_index(cells: pd.Series, is_first: bool) -> bool:
    """Whether a column of numbers labels the rows. One named so does even if they were since filtered."""
    name = cells.name
    if (
        isinstance(name, str)
        and name != "x"
        and re.fullmatch(f"{INDEX_NAMES}|{VAGUE_NAMES}", plain_name(name))
    ):
        return bool(cells.str.fullmatch("[0-9]+").all()) and cells.is_unique
    may_be_index = is_first or (not isinstance(name, str) and len(cells) > 3)
    return may_be_index and numbers_the_rows(cells, cells.iloc[:FEWEST_ROWS].to_numpy(object))


def matched(samples: list[ColumnSample], mapper: GeneMapper) -> list[ColumnSample]:
    """The samples with their `genes`. Of a cell that lists several, the first counts."""
    if not samples or mapper.names.empty:
        return samples
    columns = []
    for sample in samples:
        values = sample.values
        if sample.stated:
            values = with_prefix(pd.Series(values, dtype="str"), sample.stated).to_numpy(object)
        columns.append(values)
    codes, distinct = pd.factorize(pd.Series(np.concatenate(columns), dtype="str").fillna(""))
    names = undecorated(pd.Series(distinct, dtype="str"))
    found = mapper.look_up(names)
    is_list = found["gene"].isna() & names.str.contains(LIST_MARK)
    found[is_list] = mapper.look_up(names[is_list].str.replace(f"(?:{SEVERAL_NAMES}).*", "", regex=True))
    genes = found["gene"].to_numpy(object, na_value=None)[codes].reshape(len(samples), -1)
    ranks = found["rank"].where(found["gene"].notna()).to_numpy(float)[codes].reshape(len(samples), -1)
    return [replace(sample, genes=genes[at], ranks=ranks[at]) for at, sample in enumerate(samples)]
