"""Where an organism stands in the tree of life, and the terms that GO rules out there."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.formats.taxonomy import read_taxdump, read_taxon_constraints
from genelore.ontology.loading import Ontology


@dataclass(frozen=True)
class Taxon:
    """The ids, ranks and names of its clades, from the root down to itself."""

    lineage: list[int]
    ranks: list[str]
    names: list[str]

    @property
    def id(self) -> int:
        return self.lineage[-1]

    @property
    def species(self) -> "Taxon":
        """The species of a strain. A species or a clade stays as it is."""
        end = self.ranks.index("species") + 1 if "species" in self.ranks else None
        return Taxon(self.lineage[:end], self.ranks[:end], self.names[:end])

    def __str__(self) -> str:
        return f"{self.names[-1]} ({self.id})"


class Taxonomy:
    def __init__(self, path: Path | str) -> None:
        nodes, self._all_names, merged = read_taxdump(path)
        self.path = path
        self._nodes = nodes.drop_duplicates("taxon").set_index("taxon")
        scientific = self._all_names[self._all_names["kind"] == "scientific name"]
        self._names = scientific.drop_duplicates("taxon").set_index("taxon")["name"]
        self._successors = merged.set_index("taxon")["successor"]

    def get(self, number: int) -> Taxon | None:
        lineage: list[int] = []
        number = int(self._successors.get(number, number))
        while number in self._nodes.index and number not in lineage:
            lineage.insert(0, number)
            number = int(self._nodes["parent"].at[number])
        if number not in lineage:  # Only the root is its own parent.
            return None
        names = [str(self._names.get(clade, f"taxon {clade}")) for clade in lineage]
        return Taxon(lineage, self._nodes["rank"].loc[lineage].tolist(), names)

    def find(self, given: str) -> Taxon:
        """By its id, its scientific name or, failing that, a synonym."""
        name = " ".join(given.lower().replace("_", " ").split())
        number = name.removeprefix("ncbi").removeprefix("taxon:")
        if number.isdecimal():
            numbers = [int(number)]
        else:
            named = self._all_names[self._all_names["name"].astype("str").str.lower() == name]
            scientific = named[named["kind"] == "scientific name"]
            numbers = (named if scientific.empty else scientific)["taxon"].unique().tolist()
        found = [taxon for taxon in map(self.get, numbers) if taxon]
        if len(found) > 1:
            choices = " or ".join(f"{taxon.id} (in {taxon.names[-2]})" for taxon in found[:5])
            raise InputError(f"several taxa are called '{given}'. Give the id: {choices}.")
        if not found:
            raise InputError(
                f"has no taxon '{given}'. Give the NCBI id or scientific name of the species, or of the nearest "
                "clade that NCBI lists, such as its genus. Names need names.dmp beside nodes.dmp.",
                self.path,
            )
        return found[0]


@dataclass(frozen=True)
class TaxonConstraints:
    """Each rule has some clades and a row of `terms`, which exist only in those clades or else never."""

    clades: list[list[int]]
    is_only_in: np.ndarray
    terms: sparse.csr_array

    @classmethod
    def read(
        cls, only_in: Path | str, never_in: Path | str, groupings: Path | str, ontology: Ontology
    ) -> Self:
        """A constraint holds for all that is below its term, in any aspect."""
        only, never = (read_taxon_constraints(path, groupings) for path in (only_in, never_in))
        hierarchy, rules = ontology.hierarchy, [*only.items(), *never.items()]
        index = pd.Index(hierarchy.terms)
        named = [index.isin([ontology.replacements.get(term, term) for term in terms]) for _, terms in rules]
        parts, wholes = (index.get_indexer(pd.Index(ends)) for ends in ontology.links_across_aspects)
        across = sparse.csr_array((np.ones(len(parts), bool), (wholes, parts)), shape=(len(index),) * 2)
        terms = sparse.csr_array(np.array(named)) @ hierarchy.ancestors.T
        while (further := terms @ across > terms).nnz:
            terms += further @ hierarchy.ancestors.T
        return cls([list(clades) for clades, _ in rules], np.arange(len(rules)) < len(only), terms.tocsr())

    def impossible(self, lineage: Collection[int]) -> np.ndarray:
        """A mask of terms. A clade stands for an organism that is in none of its named parts."""
        own = set(lineage)
        is_inside = np.array([not own.isdisjoint(clades) for clades in self.clades])
        return self.terms.T @ (is_inside != self.is_only_in)

    def subset(self, terms: np.ndarray) -> "TaxonConstraints":
        return TaxonConstraints(self.clades, self.is_only_in, self.terms[:, terms])
