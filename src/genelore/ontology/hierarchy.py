"""A directed acyclic graph of terms, held as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from genelore.chunks import chunks
from genelore.errors import InputError

IS_A, PART_OF = 1, 2
GENES_AT_ONCE = 256


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    """Terms and their edges. Build one with `from_edges` or `from_tables`.

    Score and label matrices have one row per gene and one column per term, in the order of `terms`.

    Attributes
    ----------
    terms, names : ndarray of shape (n_terms,)
        Each term's id and its name.
    aspects : ndarray of shape (n_terms,)
        "process", "function" or "component" for GO, and "" where there is no such division.
    parents : sparse array of shape (n_terms, n_terms)
        `parents[child, parent]` is `IS_A` or `PART_OF`.

    Examples
    --------
    >>> hierarchy = Hierarchy.from_edges(["transport", "ion transport"], [("ion transport", "transport")])
    >>> hierarchy.close([[0, 1]]).toarray()
    array([[ True,  True]])
    """

    terms: np.ndarray
    names: np.ndarray
    aspects: np.ndarray
    parents: sparse.csr_array

    @classmethod
    def from_tables(cls, terms: pd.DataFrame, edges: pd.DataFrame) -> "Hierarchy":
        """Build from `term [name aspect]` and `child parent [relation]` rows. A cycle is an error."""
        index = pd.Index(terms["term"])
        edges = edges.assign(kind=np.where(edges.get("relation", "is_a") == "part_of", PART_OF, IS_A))
        edges = edges.sort_values("kind").drop_duplicates(["child", "parent"])
        child, parent = index.get_indexer(edges["child"]), index.get_indexer(edges["parent"])
        if unknown := sorted({*edges["child"][child < 0], *edges["parent"][parent < 0]}):
            raise InputError(f"the hierarchy links terms that it does not define: {', '.join(unknown[:5])}")
        kinds = edges["kind"].to_numpy(np.int8)
        parents = sparse.csr_array((kinds, (child, parent)), shape=(len(index), len(index)))
        _, component = connected_components(parents, connection="strong")
        in_cycle = (np.bincount(component)[component] > 1) | (parents.diagonal() > 0)
        if in_cycle.any():
            named = ", ".join(index[in_cycle][:10])
            raise InputError(f"the hierarchy has a cycle through {named}. Use another release of it.")
        terms = terms.assign(name=terms.get("name", terms["term"]), aspect=terms.get("aspect", ""))
        ids, names, aspects = (terms[column].to_numpy(object) for column in ("term", "name", "aspect"))
        return cls(ids, names, aspects, parents)

    @classmethod
    def from_edges(cls, terms: Iterable[str], edges: Iterable[tuple[str, str]] = ()) -> "Hierarchy":
        """Build from term ids and (child, parent) pairs."""
        return cls.from_tables(
            pd.DataFrame({"term": list(terms)}), pd.DataFrame(map(tuple, edges), columns=["child", "parent"])
        )

    def as_arrays(self) -> dict[str, Any]:
        """The keyword arguments that build this hierarchy again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return f"Hierarchy({len(self)} terms, {self.parents.nnz} edges)"

    def positions(self, terms: Iterable[str]) -> np.ndarray:
        """The column of each term, or -1."""
        return pd.Index(self.terms).get_indexer(pd.Index(list(terms)))

    @cached_property
    def edges(self) -> sparse.csr_array:
        """`parents` as booleans."""
        return self.parents.astype(bool)

    @cached_property
    def is_top(self) -> np.ndarray:
        return np.diff(self.parents.indptr) == 0

    @cached_property
    def is_root(self) -> np.ndarray:
        """The top term of each aspect of a whole ontology. FunCat has no such term."""
        return self.is_top & (self.aspects != "")

    @cached_property
    def levels(self) -> list[np.ndarray]:
        """Term positions by their longest path from the top, so that parents come before children."""
        levels = []
        waiting = np.ones(len(self), dtype=bool)
        while waiting.any():
            ready = waiting & ~(self.edges @ waiting)
            levels.append(np.flatnonzero(ready))
            waiting &= ~ready
        return levels

    @cached_property
    def ancestors(self) -> sparse.csr_array:
        """Boolean terms by terms: row t marks t and everything above it."""
        return self.ancestors_of(np.arange(len(self)))

    def ancestors_of(self, terms: np.ndarray) -> sparse.csr_array:
        """Those rows of `ancestors`, without working out the others."""
        reached = step = sparse.eye_array(len(self), dtype=bool, format="csr")[terms]
        while step.nnz:
            step = step @ self.edges
            reached = reached + step
        return reached

    def close(self, labels: Any) -> sparse.csr_array:
        """Add to each gene's terms all their ancestors."""
        return sparse.csr_array(labels, dtype=bool) @ self.ancestors

    def most_specific(self, labels: sparse.csr_array) -> sparse.csr_array:
        """Of closed labels, those without a labelled child."""
        return (labels > labels @ self.edges).sorted_indices()

    def subset(self, keep: np.ndarray) -> "Hierarchy":
        """Some of the terms (a mask or positions), with the edges that run between them."""
        return Hierarchy(self.terms[keep], self.names[keep], self.aspects[keep], self.parents[keep][:, keep])

    def as_one_aspect(self) -> "Hierarchy":
        return replace(self, aspects=np.full(len(self), "", dtype=object))

    def cap(self, scores: np.ndarray) -> np.ndarray:
        """Lower each score, from the top down, to its lowest parent's."""
        return _sweep(scores, self.levels, self.edges, np.minimum)

    def lift(self, scores: np.ndarray) -> np.ndarray:
        """Raise each score, from the bottom up, to its highest child's."""
        return _sweep(scores, self.levels[::-1], self.edges.T.tocsr(), np.maximum)

    def reconcile(self, scores: np.ndarray) -> np.ndarray:
        """A term rises halfway to its best descendant, and is then capped at its lowest parent."""
        return self.cap((scores + self.lift(scores)) / 2)

    def aspect_columns(self) -> dict[str, np.ndarray]:
        return {aspect: np.flatnonzero(self.aspects == aspect) for aspect in pd.unique(self.aspects)}

    @cached_property
    def aspect_of_term(self) -> np.ndarray:
        """Each term's column in a genes-by-aspects matrix, whose order is that of `aspect_columns`."""
        return pd.factorize(self.aspects)[0]

    def annotated(self, labels: Any) -> np.ndarray:
        """Genes by aspects: whether the gene has a term there, or else its 0s say nothing. "" takes every gene."""
        return self.has_aspects(labels) | (pd.unique(self.aspects) == "")

    def has_aspects(self, labels: Any, aspects: np.ndarray | None = None) -> np.ndarray:
        """Genes by `aspects` (by default its own): whether the gene has a term in it."""
        aspects = pd.unique(self.aspects) if aspects is None else aspects
        return sparse.csr_array(labels, dtype=bool) @ (self.aspects[:, None] == aspects)


def _sweep(
    scores: np.ndarray, levels: list[np.ndarray], neighbours: sparse.csr_array, combine: np.ufunc
) -> np.ndarray:
    """Level by level, combine each term's scores with those of its first neighbour, its second, and so on."""
    steps = []
    for level in levels:
        starts = neighbours.indptr[level]
        counts = neighbours.indptr[level + 1] - starts
        for nth in range(counts.max()):
            has_nth = counts > nth
            steps.append((level[has_nth], neighbours.indices[starts[has_nth] + nth]))
    swept = np.empty(scores.shape, scores.dtype)
    for genes in chunks(len(scores), GENES_AT_ONCE):
        by_term = np.array(scores[genes].T, order="C")
        for terms, others in steps:
            by_term[terms] = combine(by_term[terms], by_term[others])
        swept[genes] = by_term.T
    return swept
