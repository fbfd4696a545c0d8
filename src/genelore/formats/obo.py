"""Ontologies in OBO format, such as GO and HPO."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.formats.limits import check_size
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

TAG = re.compile(
    r"\n(\[(?=\w+\])|(?:id|name|namespace|alt_id|is_a|is_obsolete|replaced_by|relationship):)[ \t]*(.*)"
)


@dataclass(frozen=True)
class Obo:
    terms: pd.DataFrame  # term, name, namespace, obsolete
    edges: pd.DataFrame  # child, parent, relation
    successors: pd.DataFrame  # old, new: from alt_id and replaced_by


def read_obo(path: Path | str, ledger: Ledger) -> Obo:
    text = read_text(path, (".obo",))
    check_size(text.count("[Term]"), "terms", path)
    tags = _term_tags(text, path)

    def values(tag: str) -> pd.Series:
        return tags["value"][tags["tag"] == f"{tag}:"]

    def words(tag: str, nth: int = 0) -> pd.Series:
        return values(tag).str.replace(rf"^(?:\S+\s+){{{nth}}}([^\s!{{]*).*", r"\1", regex=True)

    def per_term(found: pd.Series) -> pd.Series:
        return found[~found.index.duplicated()].reindex(ids.index)

    def pairs(found: pd.Series, term: str, other: str) -> pd.DataFrame:
        return pd.DataFrame({term: ids[found.index].array, other: found.array})

    ids = words("id")
    if ids.index.has_duplicates or len(ids) < tags.index.nunique():
        raise InputError("has a [Term] without exactly one id. If it is cut off, fetch it again.", path)
    terms = pd.DataFrame(
        {
            "term": ids,
            "name": per_term(values("name").str.strip().str.replace(r"\\(.)", r"\1", regex=True)).fillna(ids),
            "namespace": per_term(words("namespace")).fillna(first_match("^default-namespace:(.*)", text)),
            "obsolete": per_term(words("is_obsolete")) == "true",
        }
    )
    is_a = pairs(words("is_a"), "child", "parent").assign(relation="is_a")
    others = pairs(words("relationship", 1), "child", "parent").assign(relation=words("relationship").array)
    successors = pd.concat([pairs(words("alt_id"), "new", "old"), pairs(words("replaced_by"), "old", "new")])
    ledger.facts.update(format="OBO", release=first_match("^data-version:(.*)", text).split("releases/")[-1])
    ledger.count("rows read", len(terms))
    return Obo(terms.drop_duplicates("term"), pd.concat([is_a, others], ignore_index=True), successors)


def _term_tags(text: str, path: Path | str) -> pd.DataFrame:
    """The lines of [Term] stanzas that matter here, indexed by stanza."""
    tags = pd.DataFrame(TAG.findall(f"\n{text}"), columns=["tag", "value"], dtype="str")
    opens = (tags["tag"] == "[").to_numpy()
    is_term = np.append(False, tags["value"][opens].str.startswith("Term]").to_numpy(bool))
    if not is_term.any():
        raise InputError("has no [Term], so it is not an OBO ontology such as go-basic.obo.", path)
    stanza = opens.cumsum()
    return tags.set_axis(stanza)[is_term[stanza]]
