"""A grid with what its columns mean: from the catalogue if its layout is known, and otherwise from the data."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.errors import InputError
from genelore.formats.catalogue import LAYOUTS, USUAL_ROLES
from genelore.formats.clues import Clues
from genelore.formats.grids import has_header, label, parse_grid, read_sheet
from genelore.formats.layouts import Layout, find_column
from genelore.formats.namespaces import names_in, plain_name
from genelore.genes.names import spell
from genelore.ledger import Ledger

REFORMATTED_NUMBER = r"[0-9]{1,3}([^0-9|;/-][0-9]{3})+|[0-9][.,][0-9]+[eE]\+?[0-9]+"

Column = Any
"""A name, or without a header a place from 0."""
GeneColumns = dict[Column, str]
"""Columns that name the same gene on each row, with their namespaces."""


@dataclass(frozen=True, eq=False)
class Table:
    cells: pd.DataFrame
    layout: Layout
    """For a table of no known layout, one without a name that says nothing."""
    path: Path | str
    ledger: Ledger
    clues: Clues

    def column(self, role: str) -> str | None:
        """The column that the layout, or else its usual name, gives this role."""
        patterns = [self.layout.roles[role]] if role in self.layout.roles else USUAL_ROLES.get(role, ())
        return find_column(self.cells, *filter(None, patterns))

    def columns_of(self, namespaces: Mapping[str, str]) -> GeneColumns:
        """The columns that a layout's `genes` or `partners` stand for."""
        named = [name for name in self.cells if isinstance(name, str)]
        return {
            name: namespace
            for pattern, namespace in namespaces.items()
            for name in named
            if re.fullmatch(pattern, plain_name(name))
        }

    def given_column(self, given: str, key: str) -> Column:
        """The column that the config's `key` means."""
        labels = {label(column): column for column in self.cells}
        places = {str(place): column for place, column in enumerate(self.cells, start=1)}
        if given not in labels | places:
            raise InputError(
                f"has no column {given!r} for `{key}`. It has: {', '.join([*labels][:30])}.", self.path
            )
        return (places | labels)[given]

    def names(self, columns: GeneColumns) -> list[tuple[pd.Series, int]]:
        """The columns' cells as `genes.names.Names`."""
        names = []
        for column, namespace in columns.items():
            self.check_not_reformatted(column)
            names += names_in(self.cells[column], namespace, is_alone=len(columns) == 1)
        return names

    def check_not_reformatted(self, column: Column) -> None:
        """7,157 would be read as the genes 7 and 157. But 672,675 lists two, if other ids are long and plain."""
        cells = self.cells[column].iloc[:1000]
        changed = cells[cells.str.fullmatch(REFORMATTED_NUMBER)]
        if len(changed) and len(changed) > cells.str.fullmatch("[0-9]{4,}|.*[A-DF-Za-df-z].*").sum():
            problem = f"{changed.iloc[0]!r} in {label(column)!r} is an id written as an amount"
            raise InputError(
                f"{problem}. Save ids without thousands separators or exponents.", self.path, changed.index[0]
            )

    def spellings(self, columns: GeneColumns, role: str = "gene") -> pd.Series:
        """How each row names its gene, or "" if it does not."""
        self.note(role, columns)
        return spell(self.names(columns))

    def note(self, role: str, columns: Collection[Column]) -> None:
        """Tell the ledger which columns were used for what."""
        labels = [label(column) for column in columns if column is not None]
        shown = labels if len(labels) <= 4 else [*labels[:2], f"... ({len(labels)} in all)"]
        if labels:
            earlier, use = self.ledger.facts.get("columns"), f"{role} = {', '.join(shown)}"
            self.ledger.facts["columns"] = f"{earlier}; {use}" if earlier else use


def read_table(path: Path | str, serves: str, ledger: Ledger, clues: Clues, rows: str = "lines") -> Table:
    """`serves` is the kind of input that is wanted, as in `Layout.serves`."""
    return parse_table(read_sheet(path, ledger, clues, rows=rows), path, serves, ledger, clues)


def parse_table(text: str, path: Path | str, serves: str, ledger: Ledger, clues: Clues) -> Table:
    cells, layout = _recognised(parse_grid(text, path, ledger, clues), serves)
    if layout.refusal:
        raise InputError(f"is {layout.name}, which {layout.refusal}", path)
    if layout.name:
        ledger.facts["format"] = layout.name
    if layout.warning:
        ledger.warnings.append(layout.warning)
    for skip in layout.skip:
        if column := find_column(cells, skip.column):
            skipped = cells[column].str.fullmatch(skip.cells, case=False)
            ledger.count(f"{skip.what} dropped", skipped.sum())
            cells = cells[~skipped]
    if cells.empty:
        raise InputError("has no rows that count. Fetch or export it again.", path)
    return Table(cells, layout, path, ledger, clues)


def _recognised(grid: pd.DataFrame, serves: str) -> tuple[pd.DataFrame, Layout]:
    """The layout; and the grid, under that layout's column names if it is known by its cells."""
    layouts = [layout for layout in LAYOUTS if serves in layout.serves.split()]
    for layout in layouts:
        if has_header(grid) and layout.fits_header(grid.columns):
            return grid, layout
    for layout in layouts:
        if layout.fits_cells(grid):
            names = layout.headless.split()
            named = {column: name for column, name in zip(grid, names, strict=False) if name != "-"}
            return grid[list(named)].rename(columns=named), layout
    return grid, Layout("", serves)
