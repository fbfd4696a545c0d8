"""What a reference says of some proteins in one aspect: their homologs' votes, and their clade's frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from genelore.evaluation.intervals import ratio
from genelore.features.embeddings import embed_proteins
from genelore.features.sequences import local_composition, sequence_descriptors
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.proteins import Reference

CLADE_SHRINKAGE, MOST_PER_SPECIES = 100, 1000  # in proteins
HALF_TRUSTED_BITS, MOST_TRUST = 60, 0.8
LOWEST_FREQUENCY = 1e-5


def measurements(sequences: Sequence[str], embeddings: str | None) -> np.ndarray:
    """Each protein's descriptors, its finer make-up, and its embedding if an ESM-2 model is named."""
    parts = [sequence_descriptors(sequences), local_composition(sequences)]
    return np.hstack([*parts, embed_proteins(list(sequences), embeddings)] if embeddings else parts)


@dataclass(frozen=True)
class Queries:
    """Proteins to score. All but `lineages` and `shared_depths` have a row per protein."""

    measurements: np.ndarray
    homologs: Homologs
    taxon: np.ndarray
    """A position in `lineages`."""
    itself: np.ndarray
    """Its own row in the reference, which has no say, or -1."""
    hidden_species: np.ndarray
    """A species of the reference that has no say, or -1."""
    lineages: list[list[int]]
    shared_depths: np.ndarray
    """Lineages by the reference's species."""

    @classmethod
    def of(
        cls,
        reference: Reference,
        measurements: np.ndarray,
        homologs: Homologs,
        lineages: list[list[int]],
        taxon: np.ndarray,
        itself: np.ndarray,
        hides_species: np.ndarray | bool = False,
    ) -> Self:
        hidden = np.where(hides_species, reference.species[itself], -1)
        allowed = (homologs.rows != itself[:, None]) & (reference.species[homologs.rows] != hidden[:, None])
        depths = np.array([reference.shared_depths(lineage) for lineage in lineages], dtype=np.int16)
        return cls(measurements, homologs.keeping(allowed), taxon, itself, hidden, lineages, depths)

    def __len__(self) -> int:
        return len(self.taxon)

    def __getitem__(self, rows: np.ndarray | slice) -> "Queries":
        by_protein = ("measurements", "homologs", "taxon", "itself", "hidden_species")
        return replace(self, **{name: vars(self)[name][rows] for name in by_protein})


class Voters:
    """The reference's proteins that are annotated in an aspect, and some of its `terms`."""

    def __init__(self, reference: Reference, aspect: int, terms: np.ndarray) -> None:
        self.species, self.annotated, self.terms = reference.species, reference.annotated[:, aspect], terms
        self.labels = reference.labels[:, terms].astype(np.float32)
        self.term_counts = np.maximum(
            reference.labels @ (reference.hierarchy.aspect_of_term == aspect).astype(int), 1
        )
        members = sparse.eye_array(len(reference.lineages), dtype=np.float32, format="csr")[self.species].T
        self.species_sizes, self.species_labels = members @ self.annotated, members.tocsr() @ self.labels

    def hits(self, queries: Queries) -> Homologs:
        return queries.homologs.keeping(self.annotated[queries.homologs.rows])

    def total(self, hits: Homologs, weights: np.ndarray) -> np.ndarray:
        """Proteins by terms: the weight of the hits that have the term."""
        proteins, places = np.nonzero(weights * (hits.strength > 0))
        cells = weights[proteins, places].astype(np.float32), (proteins, hits.rows[proteins, places])
        return (sparse.csr_array(cells, shape=(len(weights), len(self.species))) @ self.labels).toarray()

    def vote(self, hits: Homologs, weights: np.ndarray) -> np.ndarray:
        weights = weights.astype(np.float32) * (hits.strength > 0)
        return self.total(hits, ratio(weights, weights.sum(axis=1, keepdims=True)))

    def plain_vote(self, queries: Queries) -> np.ndarray:
        """The baseline: sure hits vote by their bit scores (Kulmanov and Hoehndorf 2020, eq. 1)."""
        hits = self.hits(queries)
        return self.vote(hits, hits.strength * hits.is_sure)

    def blend(self, hits: Homologs, frequencies: np.ndarray) -> np.ndarray:
        """A first guess, which the network and the stack correct."""
        bits = hits.strength.astype(np.float32)
        support = np.sum(bits**2, axis=1, keepdims=True)
        trust = MOST_TRUST * support / (support + HALF_TRUSTED_BITS**2)
        return trust * self.vote(hits, bits**2) + (1 - trust) * frequencies

    def own_species_size(self, queries: Queries) -> np.ndarray:
        """How many voters are of the protein's own species."""
        is_own = queries.shared_depths >= np.array(list(map(len, queries.lineages)))[:, None]
        return (is_own @ self.species_sizes)[queries.taxon] * (queries.hidden_species < 0)

    def frequencies(self, queries: Queries) -> np.ndarray:
        """Each term's frequency in the protein's clade, shrunk towards each wider clade's in turn."""
        proteins, own = np.arange(len(queries)), self.species[queries.itself]
        sizes = np.tile(self.species_sizes, (len(queries), 1))
        is_hidden = queries.hidden_species >= 0
        is_voter = (queries.itself >= 0) & self.annotated[queries.itself] & ~is_hidden
        sizes[is_hidden, queries.hidden_species[is_hidden]] = 0
        sizes[proteins, own] -= is_voter
        damping = ratio(np.minimum(sizes, MOST_PER_SPECIES), sizes)
        depths = queries.shared_depths[queries.taxon]
        weights = (damping * _clade_weights(depths, sizes * damping)).astype(np.float32)
        # The proteins of a proteome have the same weights.
        kinds = np.column_stack([queries.taxon, queries.hidden_species, is_voter])
        distinct, places = np.unique(kinds, axis=0, return_index=True, return_inverse=True)[1:]
        shares = np.ascontiguousarray(weights[distinct] @ self.species_labels)[places]
        voters, terms = self.labels[queries.itself].nonzero()
        shares[voters, terms] -= (weights[proteins, own] * is_voter)[voters]
        return np.maximum(shares, LOWEST_FREQUENCY, out=shares)


def _clade_weights(depths: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Queries by species: what one protein of the species weighs in the shrunk frequency."""
    levels = int(depths.max()) + 1
    cells = np.arange(len(depths))[:, None] * levels + depths
    joining = np.bincount(cells.ravel(), sizes.ravel(), len(depths) * levels).reshape(-1, levels)
    within = joining[:, ::-1].cumsum(axis=1)[:, ::-1]
    # A clade counts once, however many names it has. The widest has nothing to shrink towards.
    is_widest = joining.cumsum(axis=1) == joining
    share = np.where(joining > 0, within / np.where(is_widest, within + 1e-9, within + CLADE_SHRINKAGE), 0)
    left_by_narrower = np.ones_like(share)
    left_by_narrower[:, :-1] = (1 - share)[:, :0:-1].cumprod(axis=1)[:, ::-1]
    return np.take_along_axis(ratio(share * left_by_narrower, within).cumsum(axis=1), depths, axis=1)
