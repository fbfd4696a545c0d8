"""An OBO file becomes a hierarchy of its current terms, and the ids that they replace."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.obo import read_obo
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

ASPECTS = {
    "biological_process": "process",
    "molecular_function": "function",
    "cellular_component": "component",
}


@dataclass(frozen=True)
class Ontology:
    """`replacements` maps a merged or obsolete id to the current term that took its place."""

    hierarchy: Hierarchy
    replacements: dict[str, str]
    links_across_aspects: list[list[str]] = field(default_factory=lambda: [[], []])
    """The children and the parents of the edges that `hierarchy` leaves out. They are not saved."""

    def save(self, path: Path | str) -> None:
        save_arrays({"hierarchy": self.hierarchy.as_arrays(), "replacements": self.replacements}, path)

    @classmethod
    def load(cls, path: Path | str) -> "Ontology":
        saved = load_arrays(path)
        return cls(Hierarchy(**saved["hierarchy"]), saved["replacements"])


def load_ontology(path: Path | str, ledger: Ledger) -> Ontology:
    """Keep the current terms, and the `is_a` and `part_of` edges within an aspect."""
    obo = read_obo(path, ledger)
    terms = obo.terms[~obo.terms["obsolete"]]
    ledger.count("obsolete terms dropped", len(obo.terms) - len(terms))
    if terms.empty:
        raise InputError("has only obsolete terms. Use a whole release of the ontology.", path)
    terms = terms.assign(aspect=terms["namespace"].map(ASPECTS).fillna(""))
    edges = obo.edges[obo.edges["relation"].isin(["is_a", "part_of"])]
    ledger.count("edges other than is_a and part_of dropped", len(obo.edges) - len(edges))
    _check_whole(edges["parent"], obo.terms["term"], path)
    aspect = terms.set_index("term")["aspect"]
    within = edges["child"].map(aspect) == edges["parent"].map(aspect)
    ledger.count("edges to another aspect or to no current term dropped", (~within).sum())
    try:
        hierarchy = Hierarchy.from_tables(terms, edges[within])
    except InputError as error:
        raise InputError(str(error), path) from None
    across = edges.loc[~within, ["child", "parent"]]
    across = across[across.isin(set(hierarchy.terms)).all(axis=1)]
    return Ontology(hierarchy, _follow(obo.successors, set(hierarchy.terms)), across.to_numpy().T.tolist())


def _check_whole(parents: pd.Series, terms: pd.Series, path: Path | str) -> None:
    """Parents from other ontologies may go undefined; the file's own may not."""
    undefined = parents[pd.Index(terms).get_indexer(parents) < 0]
    prefixes = terms.str.replace(":.*", "", regex=True).unique()
    own = undefined[undefined.str.replace(":.*", "", regex=True).isin(prefixes)].unique()
    if len(own):
        listed = ", ".join(own[:3])
        raise InputError(f"names parents that it lacks ({listed}), so it is cut off. Fetch it again.", path)


def _follow(successors: pd.DataFrame, current: set[str]) -> dict[str, str]:
    """Follow each chain to a current term. One that loops, ends nowhere or forks gives nothing."""
    successors = successors.drop_duplicates().drop_duplicates("old", keep=False)
    step = dict(zip(successors["old"].tolist(), successors["new"].tolist(), strict=True))
    replacements = {}
    for old in step:
        term, seen = old, set()
        while term not in current and term in step and term not in seen:
            seen.add(term)
            term = step[term]
        if term in current and term != old:
            replacements[old] = term
    return replacements
