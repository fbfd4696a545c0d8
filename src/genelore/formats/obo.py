"""Ontologies in OBO format, such as GO and HPO, read with goatools."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.errors import InputError
from genelore.formats.limits import check_size
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

USED_LINE = re.compile(
    r"\n(\[\w+\]|(?:id|name|namespace|alt_id|is_a|is_obsolete|replaced_by|relationship)(?=:)):?[ \t]*(.*)"
)
DAMAGED = "has a [Term] without exactly one id, or with a broken line. If it is cut off, fetch it again."


@dataclass(frozen=True)
class Obo:
    terms: pd.DataFrame  # term, name, namespace, obsolete
    edges: pd.DataFrame  # child, parent, relation
    successors: pd.DataFrame  # old, new: from alt_id and replaced_by


def read_obo(path: Path | str, ledger: Ledger) -> Obo:
    text = read_text(path, (".obo",))
    check_size(text.count("[Term]"), "terms", path)
    terms, edges, successors = [], [], []
    for term in _terms(text, path):
        if not term.item_id:
            raise InputError(DAMAGED, path)
        name = re.sub(r"\\(.)", r"\1", term.name) if "\\" in term.name else term.name
        terms.append((term.item_id, name or term.item_id, term.namespace, term.is_obsolete))
        successors += [(old, term.item_id) for old in sorted(term.alt_ids)]
        successors += [(term.item_id, new) for new in sorted(term.relationship.pop("replaced_by", ()))]
        for relation, parents in term.relationship.items():
            edges += [(term.item_id, parent, relation) for parent in sorted(parents)]
    if not terms:
        raise InputError("has no [Term], so it is not an OBO ontology such as go-basic.obo.", path)
    ledger.facts.update(format="OBO", release=first_match("^data-version:(.*)", text).split("releases/")[-1])
    ledger.count("rows read", len(terms))
    return Obo(
        pd.DataFrame(terms, columns=["term", "name", "namespace", "obsolete"]).drop_duplicates("term"),
        pd.DataFrame(edges, columns=["child", "parent", "relation"], dtype="str"),
        pd.DataFrame(successors, columns=["old", "new"], dtype="str"),
    )


def _terms(text: str, path: Path | str) -> Iterator[Any]:
    """goatools' `GOTerm`s. Its `GODag` is not used, since that crashes on a cycle or on a missing parent."""
    from goatools.obo_parser import OBOReader

    # It opens only a plain file, in the locale's encoding.
    with tempfile.NamedTemporaryFile("w", errors="replace") as plain:
        plain.write("\n".join(_plain_lines(text)))
        plain.flush()
        try:
            yield from OBOReader(plain.name, {"relationship"})
        except (AssertionError, ValueError):
            raise InputError(DAMAGED, path) from None


def _plain_lines(text: str) -> Iterator[str]:
    """The lines in use, with the exact spacing that goatools expects. It would skip others without a word."""
    yield f"default-namespace: {first_match('^default-namespace:(.*)', text)}"
    in_term = False
    for tag, value in USED_LINE.findall(f"\n{text}"):
        if tag[0] == "[":
            in_term = tag == "[Term]"
            yield "\n[Term]" if in_term else ""
        elif in_term:
            if tag != "name":
                value = value.partition("!")[0].partition("{")[0]
            # As relationships, all of a term's replacements are kept, and its parents need no private field.
            yield f"relationship: {tag} {value}" if tag in ("is_a", "replaced_by") else f"{tag}: {value}"
