"""Which columns name the study's genes: those whose values are its genes, and agree with one another.

A file with more readings than are wanted is refused, unless the columns' names settle it.
"""

import re
from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import AmbiguousFileError
from genelore.formats.column_samples import ColumnSample, is_row_index, matched, sample_columns
from genelore.formats.grids import has_header, label
from genelore.formats.namespaces import NAMESPACES, namespace_of, plain_name
from genelore.formats.readings import SURE_SHARE, Reading, likeliest_readings
from genelore.formats.tables import Column, GeneColumns, Table
from genelore.genes.names import PRODUCT
from genelore.genes.spelling import undecorated

NO_GENE_COLUMN = "has no column of gene names or ids. Give one, and call it `gene`."
END_NAMES = (
    ".*(gene|protein|node|interactor|symbol|name|id|var)[1a].*|source|from|bait|regulator|tf|query",
    ".*(gene|protein|node|interactor|symbol|name|id|var)[2b].*|target(gene)?|to|prey|partner|subject",
)


def gene_columns(table: Table, others: Collection[Column] = ()) -> GeneColumns:
    """The columns that name each row's gene. Those in `others` have other roles."""
    if table.clues.gene_column:
        return given_columns(table, table.clues.gene_column, "gene_column")
    if known := table.columns_of(table.layout.genes):
        return known
    samples = _tested_samples(table, others, wanted=1)
    readings = likeliest_readings(samples, wanted=1)
    if all(reading[0].is_numbers for reading in readings):
        _check_ids_are_not_lost(table, readings)
    if not readings:
        raise InputError(NO_GENE_COLUMN, table.path)
    readings = [reading for reading in readings if any(sample.stated for sample in reading)] or readings
    if len(readings) > 1:
        raise several_readings(table, [reading[0] for reading in readings])
    return _columns(table, readings[0] + _unmatched_ids(readings[0], samples))


def _check_ids_are_not_lost(table: Table, readings: list[Reading]) -> None:
    """If the true ids are damaged or missing, a column of counts must not stand in for them."""
    for column in filter(namespace_of, table.cells):
        table.check_not_reformatted(column)
    if len(readings) == 1 and has_header(table.cells) and table.cells.shape[1] > 1:
        sample = readings[0][0]
        if not (sample.stated or sample.is_vague) and 0 < sample.share_matched < SURE_SHARE:
            problem = (
                f"no column is named as genes, and only {sample.share_matched:.0%} of {sample} are Entrez ids"
            )
            raise AmbiguousFileError(table.path, problem, "gene_column", _given(table, sample))


def edge_ends(table: Table) -> tuple[GeneColumns, GeneColumns]:
    if table.clues.ends:
        first, second = (given_columns(table, given, "ends") for given in table.clues.ends)
        return first, second
    if table.layout.partners:
        return table.columns_of(table.layout.genes), table.columns_of(table.layout.partners)
    samples = _tested_samples(table, [table.column("weight")], wanted=2)
    readings = likeliest_readings(samples, wanted=2)
    if len(readings) < 2:
        for column in table.cells.columns[:2]:
            table.check_not_reformatted(column)
        raise InputError("has no two columns of genes. A network needs two genes a row.", table.path)
    if len(readings) > 2:
        named = [[each for each in readings if _is_named(each, pattern)] for pattern in END_NAMES]
        if not (len(named[0]) == len(named[1]) == 1 and named[0] != named[1]):
            shown = ", ".join(str(reading[0]) for reading in readings)
            example = f"[{_given(table, readings[0][0])}, {_given(table, readings[1][0])}]"
            raise AmbiguousFileError(
                table.path, f"any two of {shown} could be the ends of an edge", "ends", example
            )
        readings = named[0] + named[1]
    readings.sort(key=lambda reading: table.cells.columns.get_loc(reading[0].column))
    return _columns(table, readings[0]), _columns(table, readings[1])


def _tested_samples(table: Table, others: Collection[Column], wanted: int) -> list[ColumnSample]:
    """With no column to spare, there is no guess to test. A file of the wrong genes is refused when it is joined."""
    samples = sample_columns(table, others)
    is_settled = len(samples) <= wanted and not any(sample.is_numbers for sample in samples)
    return samples if is_settled else matched(samples, table.clues.genes())


def given_columns(table: Table, given: str, key: str) -> GeneColumns:
    column = table.given_column(given, key)
    return {column: table.clues.ids or namespace_of(column) or "id"}


def several_readings(table: Table, samples: list[ColumnSample]) -> InputError:
    problem = f"the genes could be in {' or in '.join(map(str, samples[:4]))}"
    return AmbiguousFileError(table.path, problem, "gene_column", _given(table, samples[0]))


def _given(table: Table, sample: ColumnSample) -> str:
    """How the config would give the column."""
    is_plain = re.fullmatch(r"(?!column )[A-Za-z][\w .]*", label(sample.column))
    return sample.column if is_plain else str(table.cells.columns.get_loc(sample.column) + 1)


def _is_named(reading: Reading, pattern: str) -> bool:
    return any(re.fullmatch(pattern, plain_name(sample.column)) for sample in reading)


def _unmatched_ids(reading: Reading, samples: Reading) -> Reading:
    """Columns named as ids that the study does not know yet. They may tie this file to another."""
    unknown = [each for each in samples if each not in reading and not each.distinct_genes]
    words = [each for each in unknown if not each.is_numbers or each.states_its_numbers]
    return [
        sample
        for sample in words
        if (sample.stated or sample.is_vague)
        and (sample.determines(reading[0]) or (sample.stated and reading[0].determines(sample)))
    ]


def _columns(table: Table, reading: Reading) -> GeneColumns:
    """In the file's order, so that a gene goes by the name that the user put first."""
    if all(sample.is_numbers and not sample.states_its_numbers for sample in reading):
        _check_namespace(table, reading[0])
    namespaces = {sample.column: _namespace(sample, reading, table.clues.ids) for sample in reading}
    ordered = sorted(reading, key=lambda each: (each.is_numbers, table.cells.columns.get_loc(each.column)))
    return {sample.column: namespaces[sample.column] for sample in ordered}


def _namespace(sample: ColumnSample, reading: Reading, given: str | None) -> str:
    if given and sample.is_numbers and not sample.states_its_numbers:
        return given
    is_finer = any(sample.distinct_values > each.distinct_values and each.stated for each in reading)
    if not sample.stated and is_finer:
        return "product"
    return "id" if len(reading) == 1 and NAMESPACES[sample.namespace].kind == PRODUCT else sample.namespace


def _check_namespace(table: Table, sample: ColumnSample) -> None:
    """Bare numbers are Entrez ids, unless they fit another namespace better."""
    if table.clues.ids or sample.share_matched >= SURE_SHARE:
        return
    others = [replace(sample, stated=name) for name, space in NAMESPACES.items() if space.prefix]
    for other in matched(others, table.clues.genes()):
        if other.share_matched >= SURE_SHARE:
            shares = (
                f"{sample.share_matched:.0%} are entrez ids and {other.share_matched:.0%} {other.stated} ids"
            )
            raise AmbiguousFileError(
                table.path, f"of the numbers in {sample}, {shares}", "ids", str(other.stated)
            )


def is_genes(names: pd.Index, table: Table) -> bool:
    """Whether most of some names, such as a table's column names, are the study's genes."""
    names = pd.Series(names[:1000].map(str), dtype="str")
    words = names[~names.str.fullmatch("[0-9.]+")]
    return 2 * table.clues.genes().look_up(undecorated(words))["gene"].notna().sum() > len(names)


def other_columns(table: Table, taken: Collection[Column]) -> list[Column]:
    """The filled columns that are not `taken` and do not number the rows."""
    cells = table.cells
    left = (column for column in cells if column not in taken and (cells[column] != "").any())
    return [column for column in left if not is_row_index(cells[column], column == cells.columns[0])]


def other_column(table: Table, taken: Collection[Column], role: str) -> Column:
    """The one column that is left to have `role`."""
    left = other_columns(table, taken)
    if len(left) != 1:
        problem = (
            f"could have it in {' or in '.join(repr(label(each)) for each in left[:4])}"
            if left
            else "has none"
        )
        raise InputError(
            f"needs a {role} for each gene, and {problem}. Call its column `{role}`.", table.path
        )
    return left[0]
