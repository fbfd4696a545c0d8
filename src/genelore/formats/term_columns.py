"""The columns of a table of annotations: its terms, evidence codes and qualifiers."""

import re

import pandas as pd

from genelore.errors import InputError
from genelore.formats.evidence_codes import ALL_CODES
from genelore.formats.grids import label
from genelore.formats.layouts import find_column
from genelore.formats.namespaces import plain_name
from genelore.formats.tables import Column, Table

TERM = r"\b(?:GO|HP)[:_]?[0-9]{7}\b"
TERM_NAMES = ".*(go|term|ontology|annotation|process|function|component).*|bp|mf|cc"
# These hold terms too, but not the gene's.
OTHER_TERM_NAMES = ".*(with|from|extension|parent|ancestor|child|replace|note|comment).*"
RELATION = (
    "enables|contributes.to|involved.in|acts.upstream.of.*|located.in|part.of|is.active.in|colocalizes.with"
)
QUALIFIER = rf"(?i)-?|NOT|(NOT[|\s_])?({RELATION})(\|NOT)?"


def term_columns(table: Table, has_evidence: bool) -> list[Column]:
    """Several columns may hold terms, one for each aspect or one for each term. Not so beside evidence codes."""
    cells = table.cells
    if "term" in table.layout.roles:
        return list(filter(None, [table.column("term")]))
    found = [column for column in cells if cells[column].str.contains(TERM, case=False).any()]
    if not found:
        bare = find_column(cells, "go(term)?(id|acc|accession|number)?s?")
        return [bare] if bare and cells[bare].str.fullmatch("[0-9]{0,7}").all() else []
    found = [column for column in found if not re.fullmatch(OTHER_TERM_NAMES, plain_name(column))]
    named = [column for column in found if re.fullmatch(TERM_NAMES, plain_name(column))]
    found = named or [column for column in found if _mostly_terms(cells[column])] or found
    if len(found) > 1 and has_evidence and not named:
        found = [column for column in found if cells[column].str.fullmatch(TERM).all()] or found
        if len(found) > 1:
            shown = " or in ".join(repr(label(column)) for column in found)
            cure = "Give the table a header, and call the right column `term`."
            raise InputError(f"the genes' terms could be in {shown}. {cure}", table.path)
    return found


def _mostly_terms(cells: pd.Series) -> bool:
    """Unlike notes that mention one now and then."""
    filled = cells[~cells.isin(("", "-", "NA"))]
    return 2 * filled.str.contains(TERM, case=False).sum() > len(filled)


def evidence_column(table: Table) -> Column | None:
    def holds_codes(cells: pd.Series) -> bool:
        filled = cells[cells != ""].str.upper()
        return len(filled) > 0 and filled.isin(ALL_CODES).mean() > 0.9 and not (filled == "ND").all()

    if table.layout.name:
        return table.column("evidence")
    coded = (column for column in table.cells if holds_codes(table.cells[column].head(1000)))
    return next(coded, table.column("evidence"))


def qualifier_column(table: Table) -> Column | None:
    def holds_qualifiers(cells: pd.Series) -> bool:
        if not cells.head(100).str.fullmatch(QUALIFIER).all():
            return False
        return bool(cells.str.contains("[A-Za-z]").any())

    named = table.column("qualifier")
    return named or next((column for column in table.cells if holds_qualifiers(table.cells[column])), None)
