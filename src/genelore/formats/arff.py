"""ARFF files with a hierarchical class, as Clus reads them."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.formats.arff_classes import read_classes
from genelore.formats.grids import distinct_names
from genelore.formats.limits import check_size
from genelore.formats.numbers import to_numbers
from genelore.formats.text import read_text
from genelore.ledger import Ledger

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
VALUE = re.compile(rf"(?:^|,)((?:{QUOTED}|[^,])*)")
# Within a word, as in the benchmark's 0point02%_MMS, a percent sign starts no comment.
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|(?<=\S)%|[^%])*")
NUMERIC, IGNORED = ("numeric", "real", "integer"), ("string", "key", "date")


@dataclass(frozen=True)
class Arff:
    features: pd.DataFrame  # floats, NaN where missing; a nominal attribute gives a column per "name=value"
    attributes: int
    terms: pd.DataFrame  # term, aspect
    edges: pd.DataFrame  # child, parent
    labels: sparse.csr_array  # as listed, without their ancestors


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    values: list[str]  # a nominal attribute's values, or the entries of the hierarchy

    @property
    def value_if_omitted(self) -> str:
        if self.kind == "nominal":
            return self.values[0]
        return "0" if self.kind in NUMERIC else "?"


def read_arff(path: Path | str, ledger: Ledger) -> Arff:
    lines = _lines(read_text(path, (".arff",)))
    start = next((number for number, line in lines.items() if line.lower() == "@data"), None)
    if start is None or start == max(lines):
        raise InputError("has no rows after @DATA: it is cut off, or not ARFF. Fetch it again.", path)
    attributes = [
        _attribute(line, path, number)
        for number, line in lines.items()
        if number < start and not line.lower().startswith("@relation")
    ]
    classes = [place for place, attribute in enumerate(attributes) if attribute.kind == "hierarchical"]
    if len(classes) != 1:
        raise InputError(f"has {len(classes)} hierarchical attributes. Declare exactly one.", path)
    rows = {number: line for number, line in lines.items() if number > start}
    columns = sum(len(each.values) if each.kind == "nominal" else 1 for each in attributes)
    check_size(len(rows) * columns, "cells", path)
    cells = _cells(rows, attributes, path)
    ledger.facts["format"] = "ARFF"
    ledger.count("rows read", len(cells))
    ignored = [attribute.name for attribute in attributes if attribute.kind in IGNORED]
    ledger.count("string, key and date attributes dropped", len(ignored), ignored)
    hierarchy = read_classes(attributes[classes[0]].values, cells.iloc[:, classes[0]], path)
    return Arff(*_features(cells, attributes, path, ledger), *hierarchy)


def _lines(text: str) -> dict[int, str]:
    """By line number, without comments and blank lines."""
    lines = (BEFORE_COMMENT.findall(line)[0] if "%" in line else line for line in text.split("\n"))
    return {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}


def _split(text: str) -> list[str]:
    if "'" in text or '"' in text:
        return [_unquoted(value) for value in VALUE.findall(text)]
    return [value.strip() for value in text.split(",")] if " " in text or "\t" in text else text.split(",")


def _unquoted(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(QUOTED, text) else text


def _attribute(line: str, path: Path | str, number: int) -> Attribute:
    found = ATTRIBUTE.fullmatch(line)
    if not found:
        raise InputError(f"expected @ATTRIBUTE name type, not {line[:40]!r}. Mend the line.", path, number)
    name, declared = _unquoted(found[1]), found[2]
    if declared.startswith("{"):
        return Attribute(name, "nominal", list(dict.fromkeys(_split(declared.strip("{}")))))
    kind = declared.split()[0].lower()
    if kind not in (*NUMERIC, *IGNORED, "hierarchical"):
        raise InputError(
            f"the type {kind[:40]!r} is not read. Use numeric or a list of values.", path, number
        )
    return Attribute(name, kind, [entry for entry in _split(declared[len(kind) :].strip(" \t{}")) if entry])


def _cells(rows: dict[int, str], attributes: list[Attribute], path: Path | str) -> pd.DataFrame:
    listed = _sparse_rows({number: row for number, row in rows.items() if row[0] == "{"}, attributes, path)
    table = [listed.get(number) or _split(row) for number, row in rows.items()]
    for number, values in zip(rows, table, strict=True):
        if len(values) != len(attributes):
            message = f"has {len(values)} values for {len(attributes)} attributes. If it is cut off, fetch it again."
            raise InputError(message, path, number)
    names = distinct_names([attribute.name for attribute in attributes])
    return pd.DataFrame(table, index=list(rows), columns=names, dtype="str")


def _sparse_rows(rows: dict[int, str], attributes: list[Attribute], path: Path | str) -> dict[int, list[str]]:
    """Rows such as {3 0.5, 7 a/b}. Clus numbers the attributes from 1 and Weka from 0."""
    given = {}
    for number, row in rows.items():
        pairs = [
            re.fullmatch(r"\s*([0-9]{1,9})\s+(.+)", pair) for pair in VALUE.findall(row[1:-1]) if pair.strip()
        ]
        if not row.endswith("}") or not all(pairs):
            raise InputError("is not a sparse row such as {3 0.5, 7 a/b}. Mend the line.", path, number)
        given[number] = {int(pair[1]): _unquoted(pair[2]) for pair in pairs if pair}
    used = set().union(*given.values())
    from_weka = 0 in used or (attributes[-1].kind == "hierarchical" and len(attributes) not in used)
    first = 0 if from_weka else 1
    if max(used, default=0) >= len(attributes) + first:
        raise InputError(f"a sparse row names attribute {max(used)} of {len(attributes)}. Mend it.", path)
    omitted = [attribute.value_if_omitted for attribute in attributes]
    return {
        number: [row.get(place, value) for place, value in enumerate(omitted, first)]
        for number, row in given.items()
    }


def _features(
    cells: pd.DataFrame, attributes: list[Attribute], path: Path | str, ledger: Ledger
) -> tuple[pd.DataFrame, int]:
    numeric = cells.loc[:, [attribute.kind in NUMERIC for attribute in attributes]]
    numbers = dict(zip(numeric, to_numbers(numeric, path, ledger).T, strict=True))
    values, names = [], []
    for name, attribute in zip(cells, attributes, strict=True):
        if attribute.kind == "nominal":
            values.append(_one_hot(cells[name], attribute.values, path))
            names += [f"{name}={value}" for value in attribute.values]
        elif attribute.kind in NUMERIC:
            values.append(numbers[name])
            names.append(name)
    if not values:
        raise InputError("has no numeric or nominal attribute to learn from. Add some.", path)
    return pd.DataFrame(np.column_stack(values), columns=names), len(values)


def _one_hot(column: pd.Series, values: list[str], path: Path | str) -> np.ndarray:
    codes = pd.Index(values).get_indexer(column)
    if (undeclared := (column != "?") & (codes < 0)).any():
        message = (
            f"{column[undeclared].iloc[0][:40]!r} is not a value of {column.name}. Declare it, or write ?."
        )
        raise InputError(message, path, undeclared.idxmax())
    return np.where(codes[:, None] < 0, np.nan, codes[:, None] == np.arange(len(values)))
