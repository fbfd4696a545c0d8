"""Patients' phenotypes: a table of cases, GA4GH phenopackets, or a list of terms."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.grids import parse_grid, read_sheet
from genelore.formats.layouts import find_column
from genelore.ledger import Ledger

COLUMNS = {
    "case": ("case(id|name)?", "(patient|sample|proband|individual)(id)?", "id"),
    "phenotypes": ("phenotypes?", "hpo(terms?|ids?)?"),
    "excluded": ("(excluded|absent)(phenotypes?|terms?|hpo)?",),
    "candidates": ("candidates?(genes?)?",),
    "gene": ("(causal|solved)?gene",),
}
HPO_ID = re.compile(r"HP[:_]([0-9]+)", re.IGNORECASE)
NEGATION = re.compile(r"(?i)^\s*(not\b|[!~]|-(?=\s*HP))|\bexcluded\b")
# It may negate a term, or begin its name, as in "No social interaction".
DOUBTFUL_START = re.compile(r"(?i)\s*no\b")


@dataclass(frozen=True)
class Case:
    """Everything is as the user wrote it."""

    name: str
    phenotypes: list[str]
    excluded: list[str] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)
    gene: str = ""
    """The causal gene of a solved case. It is used only to measure the result."""


def read_patients(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> list[Case]:
    text = read_sheet(path, ledger, clues)
    if text.lstrip().startswith(("{", "[")):
        ledger.facts["format"] = "GA4GH phenopacket"
        return _from_phenopackets(text, path)
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    is_one_a_line = len(lines) == 1 or all(len(HPO_ID.findall(line)) == 1 for line in lines)
    if is_one_a_line and all(HPO_ID.match(NEGATION.sub("", line).strip()) for line in lines):
        ledger.facts["format"] = "list of terms"
        return [Case(Path(path).stem, *_observed_and_excluded(re.split("[;|\n]", "\n".join(lines))))]
    return _from_table(text, path, ledger, clues)


def _from_table(text: str, path: Path | str, ledger: Ledger, clues: Clues) -> list[Case]:
    grid = parse_grid(text, path, ledger, clues)
    columns = {role: column for role, names in COLUMNS.items() if (column := find_column(grid, *names))}
    if "phenotypes" not in columns:
        raise InputError("is no phenopacket, and no table with the columns `case` and `phenotypes`.", path)
    ledger.facts["columns"] = "; ".join(f"{role} = {column}" for role, column in columns.items())
    cases = []
    for number, row in enumerate(grid.to_dict("records"), start=1):
        cells = dict.fromkeys(COLUMNS, "") | {role: row[column] for role, column in columns.items()}
        name = cells.pop("case") or f"case {number}"
        cells = {role: "" if cell in ("NA", "-") else cell for role, cell in cells.items()}
        observed, excluded = _observed_and_excluded(re.split("[;,|]", cells["phenotypes"]))
        for terms in _observed_and_excluded(re.split("[;,|]", cells["excluded"])):
            excluded += terms
        cases.append(
            Case(name, observed, excluded, re.findall(r"[^\s;,|]+", cells["candidates"]), cells["gene"])
        )
    return cases


def _observed_and_excluded(parts: list[str]) -> tuple[list[str], list[str]]:
    """A part without an id, or of doubtful meaning, is kept as it is, so that it is reported as unknown."""
    observed: list[str] = []
    excluded: list[str] = []
    for part in filter(str.strip, parts):
        numbers = [] if DOUBTFUL_START.match(part) else HPO_ID.findall(part)
        terms = [f"HP:{number}" for number in numbers] or [part.strip()]
        (excluded if NEGATION.search(part) else observed).extend(terms)
    return observed, excluded


def _from_phenopackets(text: str, path: Path | str) -> list[Case]:
    """Of schema 1 or 2: one phenopacket, a family's proband, a cohort's members, or a list of phenopackets."""
    try:
        content = json.loads(text)
        packets = content if isinstance(content, list) else content.get("members", [content])
        return [_from_phenopacket(packet.get("proband", packet), Path(path).stem) for packet in packets]
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}.", path, error.lineno) from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise InputError("is no phenopacket with `phenotypicFeatures`, each with `type.id`.", path) from None


def _from_phenopacket(packet: dict[str, Any], default_name: str) -> Case:
    case = Case(str(packet.get("id", default_name)), [])
    for feature in packet.get("phenotypicFeatures", packet.get("phenotypic_features", [])):
        is_excluded = feature.get("excluded", feature.get("negated")) in (True, "true")
        (case.excluded if is_excluded else case.phenotypes).append(str(feature["type"]["id"]))
    return case
