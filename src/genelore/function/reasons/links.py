"""The links that count most for each gene become a study's reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import even_sample
from genelore.function.reasons.explanation import LIST_MARK, Reasons
from genelore.function.reasons.neighbours import LinkKind, Neighbours, rarity
from genelore.function.reasons.weights import link_weights
from genelore.matrices import largest_cells, values_at
from genelore.ontology.hierarchy import Hierarchy

MOST_LINKS, LEAST_WEIGHT = 32, 0.001
FITTED_GENES, FITTED_CELLS = 2000, 300_000
FITTED_TERMS = 500


@dataclass(frozen=True)
class LinkedGenes:
    """The genes that links lead to. `labels` is by term, and `annotated` by aspect."""

    ids: np.ndarray
    symbols: np.ndarray
    species: np.ndarray
    labels: sparse.csr_array
    annotated: np.ndarray

    @classmethod
    def of_study(
        cls, ids: np.ndarray, symbols: np.ndarray, labels: sparse.csr_array, annotated: np.ndarray
    ) -> Self:
        return cls(ids, symbols, np.full(len(ids), "", dtype=object), labels, annotated)

    def __add__(self, other: "LinkedGenes") -> "LinkedGenes":
        return LinkedGenes(
            np.concatenate([self.ids, other.ids]),
            np.concatenate([self.symbols, other.symbols]),
            np.concatenate([self.species, other.species]),
            sparse.vstack([self.labels, other.labels], format="csr"),
            np.concatenate([self.annotated, other.annotated]),
        )


def fit_reasons(
    neighbours: Sequence[Neighbours],
    linked: LinkedGenes,
    lacks: pd.DataFrame,
    hierarchy: Hierarchy,
    prior: np.ndarray,
    scores: sparse.csr_array,
) -> Reasons:
    """The reasons for `scores`. `lacks` is genes by sources."""
    kinds = [each.kind for each in neighbours]
    links = _described(_weighed_links(neighbours, linked, hierarchy, prior, scores), kinds)
    sources = lacks.columns.to_numpy(object)
    return Reasons(
        links,
        pd.DataFrame(
            [(kind.source, kind.how, kind.measure) for kind in kinds], columns=["source", "how", "measure"]
        ),
        linked.ids,
        linked.symbols,
        linked.species,
        linked.labels,
        np.array([LIST_MARK.join(sources[row]) for row in lacks.to_numpy()], dtype=object),
    )


def _weighed_links(
    neighbours: Sequence[Neighbours],
    linked: LinkedGenes,
    hierarchy: Hierarchy,
    prior: np.ndarray,
    scores: sparse.csr_array,
) -> pd.DataFrame:
    """Each aspect has its own model, which learns only from the genes that are annotated in it."""
    scored = np.flatnonzero(np.diff(scores.indptr))
    parts = []
    for aspect, terms in enumerate(hierarchy.aspect_columns().values()):
        with_say = [each.among(linked.annotated[:, aspect]) for each in neighbours]
        terms = even_sample(terms[np.argsort(prior[terms], kind="stable")], FITTED_TERMS)
        sample = even_sample(scored, min(FITTED_GENES, FITTED_CELLS // len(terms)))
        weights = link_weights(
            with_say, linked.labels[:, terms], prior[terms], sample, scores[sample][:, terms].toarray()
        )
        parts.append(_heaviest(with_say, weights).assign(aspect=np.int8(aspect)))
    return pd.concat(parts).sort_values("gene", kind="stable", ignore_index=True)


def _merged(neighbours: Sequence[Neighbours], weights: Sequence[np.ndarray]) -> list[np.ndarray]:
    """A homolog is alike in composition too. Within a source, a gene's weight goes to its first kind of link."""
    weights = [each.copy() for each in weights]
    for (first, to_first), (later, to_later) in combinations(zip(neighbours, weights, strict=True), 2):
        if first.kind.source == later.kind.source:
            is_same = (first.linked[:, :, None] == later.linked[:, None]) & (first.closeness > 0)[:, :, None]
            genes, in_first, in_later = np.nonzero(is_same & (later.closeness > 0)[:, None])
            to_first[genes, in_first] += to_later[genes, in_later]
            to_later[genes, in_later] = 0
    return weights


def _heaviest(neighbours: Sequence[Neighbours], weights: Sequence[np.ndarray]) -> pd.DataFrame:
    weight = np.hstack(_merged(neighbours, weights))
    kinds = np.repeat(np.arange(len(weights), dtype=np.int16), [each.shape[1] for each in weights])
    order = np.argsort(-weight, axis=1, kind="stable")[:, :MOST_LINKS]
    genes, ranks = np.nonzero(np.take_along_axis(weight, order, axis=1) >= LEAST_WEIGHT)
    places = order[genes, ranks]
    return pd.DataFrame(
        {
            "gene": genes.astype(np.int32),
            "linked": np.hstack([each.linked for each in neighbours])[genes, places].astype(np.int32),
            "kind": kinds[places],
            "weight": weight[genes, places].round(3),
            "strength": np.hstack([each.closeness for each in neighbours])[genes, places].round(3),
        }
    )


def _described(links: pd.DataFrame, kinds: Sequence[LinkKind]) -> pd.DataFrame:
    strength = links["strength"].to_numpy(np.float32, copy=True)
    shared = np.full(len(links), "", dtype=object)
    for number, kind in enumerate(kinds):
        rows = np.flatnonzero(links["kind"] == number)
        genes, linked = links["gene"].to_numpy()[rows], links["linked"].to_numpy()[rows]
        if kind.strengths is not None:
            strength[rows] = values_at(kind.strengths, genes, linked)
        if kind.sets is not None:
            in_both = sparse.csr_array(kind.sets.values[genes] * kind.sets.values[linked] * rarity(kind.sets))
            shared[rows] = kind.sets.column_labels[largest_cells(in_both, 1)[0].ravel()]
    return links.assign(strength=strength, shared=pd.Categorical(shared))
