"""What a reference says of some proteins in one aspect: their homologs' votes, and their clade's frequencies."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from genelore.evaluation.ratios import ratio
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.proteins import Reference

# All in proteins. A species with few annotated proteins counts less: these are its toxins or enzymes, not a proteome.
CLADE_SHRINKAGE, MOST_PER_SPECIES, HALF_TYPICAL_SPECIES = 500, 500, 50
SPECIES_SHRINKAGE = 100
LOWEST_FREQUENCY = 1e-5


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
        depths = reference.shared_depths(lineages)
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
        proteins = members.sum(axis=1)
        self.typicality = proteins / (proteins + HALF_TYPICAL_SPECIES)

    def hits(self, queries: Queries) -> Homologs:
        return queries.homologs.keeping(self.annotated[queries.homologs.rows])

    def vote(self, hits: Homologs, weights: np.ndarray) -> np.ndarray:
        """Proteins by terms: the share of the weight that the hits with the term have."""
        weights = weights.astype(np.float32) * (hits.strength > 0)
        shares = ratio(weights, weights.sum(axis=1, keepdims=True)).astype(np.float32)
        proteins, places = np.nonzero(shares)
        cells = shares[proteins, places], (proteins, hits.rows[proteins, places])
        return (sparse.csr_array(cells, shape=(len(weights), len(self.species))) @ self.labels).toarray()

    def totals(self, hits: Homologs, weightings: list[np.ndarray], terms: np.ndarray) -> np.ndarray:
        """Weightings by proteins by each protein's own `terms`: the weight of the hits that have the term."""
        cell_of = np.full((len(terms), len(self.terms)), -1, np.int32)
        np.put_along_axis(cell_of, terms, np.arange(terms.size).reshape(terms.shape), axis=1)
        proteins, places = np.nonzero(hits.strength)
        voters, their_terms = self.labels[hits.rows[proteins, places]].nonzero()
        cells = cell_of[proteins[voters], their_terms]
        links = cells[cells >= 0], voters[cells >= 0]
        has_term = sparse.coo_array((np.ones(len(links[0]), np.float32), links), (terms.size, len(proteins)))
        weights = np.array([each[proteins, places] for each in weightings], dtype=np.float32)
        return (has_term.tocsr() @ weights.T).T.reshape(len(weightings), *terms.shape)

    def expected_vote(
        self, hits: Homologs, shares: np.ndarray, terms: np.ndarray, frequencies: np.ndarray
    ) -> np.ndarray:
        """What random proteins of the hits' species would vote. What the shares leave goes by the `frequencies`.

        A term that a species' curators give to most proteins says little about one homolog.
        """
        proteins, places = np.nonzero(shares)
        cells = shares[proteins, places], (proteins, self.species[hits.rows[proteins, places]])
        by_species = sparse.csr_array(cells, shape=(len(shares), len(self.species_sizes))).tocoo()
        proteins, species = by_species.coords
        sizes = self.species_sizes[species, None]
        excess = self._species_counts[species[:, None], terms[proteins]] - sizes * frequencies[proteins]
        cells = by_species.data, (proteins, np.arange(len(proteins)))
        summing = sparse.csr_array(cells, shape=(len(shares), len(proteins)))
        return frequencies + summing @ (excess / (sizes + SPECIES_SHRINKAGE))

    @cached_property
    def _species_counts(self) -> np.ndarray:
        return self.species_labels.toarray()

    def plain_vote(self, queries: Queries) -> np.ndarray:
        """The baseline: sure hits vote by their bit scores (Kulmanov and Hoehndorf 2020, eq. 1)."""
        hits = self.hits(queries)
        return self.vote(hits, hits.strength * hits.is_sure)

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
        weights = self._weights(queries.shared_depths[queries.taxon], sizes)
        # The proteins of a proteome have the same weights.
        kinds = np.column_stack([queries.taxon, queries.hidden_species, is_voter])
        distinct, places = np.unique(kinds, axis=0, return_index=True, return_inverse=True)[1:]
        shares = np.ascontiguousarray(weights[distinct] @ self.species_labels)[places]
        voters, terms = self.labels[queries.itself].nonzero()
        shares[voters, terms] -= (weights[proteins, own] * is_voter)[voters]
        return np.maximum(shares, LOWEST_FREQUENCY, out=shares)

    def species_frequencies(self, shared_depths: np.ndarray) -> np.ndarray:
        """As `frequencies`, for whole lineages and with no protein left out."""
        weights = self._weights(shared_depths, np.tile(self.species_sizes, (len(shared_depths), 1)))
        return np.maximum(weights @ self.species_labels, LOWEST_FREQUENCY)

    def _weights(self, depths: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        damping = ratio(np.minimum(sizes, MOST_PER_SPECIES), sizes) * self.typicality
        return (damping * _clade_weights(depths, sizes * damping)).astype(np.float32)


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
