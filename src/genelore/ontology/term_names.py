"""What a user types for a term becomes that term."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.ontology.hierarchy import Hierarchy

GO_ID = re.compile(r"(?i)(?:GO[:_]?)?(\d{1,7})")
MOST_SUGGESTED = 5


def find_term(hierarchy: Hierarchy, old_terms: Mapping[str, str], text: str) -> int:
    """The position of a term, given its id, an id that it replaced, or its whole name in any case."""
    text = " ".join(text.split())
    number = GO_ID.fullmatch(text)
    as_ids = (
        [f"{prefix}{number[1].zfill(7)}" for prefix in ("GO:", "GO")] if number else []
    )  # ARFF has no colon.
    for term in (text, *as_ids):
        if len(found := np.flatnonzero(hierarchy.terms == old_terms.get(term, term))):
            return int(found[0])
    names = pd.Series(hierarchy.names, dtype="str").str.lower()
    if len(found := np.flatnonzero(names == text.lower())) == 1:
        return int(found[0])
    alike = names[names.str.contains(text.lower(), regex=False)].str.len().nsmallest(MOST_SUGGESTED).index
    if number or alike.empty:
        raise InputError(
            f"the study has no term '{text}'. Give a current term's id or its whole name. "
            "A study without annotations has only the terms of its reference's proteins."
        )
    listed = "; ".join(term_label(hierarchy, term) for term in alike)
    raise InputError(
        f"'{text}' is not the name of one term. Give the id of the one that you mean, such as {listed}."
    )


def find_terms(
    hierarchy: Hierarchy, old_terms: Mapping[str, str], texts: Iterable[str], predictable: np.ndarray
) -> np.ndarray:
    """A mask of the terms that a study's `terms` names, and of their ancestors, among the `predictable` ones."""
    chosen = np.zeros(len(hierarchy), dtype=bool)
    for text in texts:
        term = find_term(hierarchy, old_terms, text)
        if not predictable[term]:
            raise InputError(
                f"`terms` has {term_label(hierarchy, term)}, which is a root or lies outside the study's aspects. "
                "Remove it, or widen `aspects`."
            )
        chosen[hierarchy.ancestors[[term]].indices] = True
    return chosen & predictable


def term_label(hierarchy: Hierarchy, term: int) -> str:
    return f"{hierarchy.terms[term]} ({hierarchy.names[term]})"
