"""Each protein's likeliest terms in an aspect, and what the stack is told about them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit

from genelore.evaluation.calibration import sigmoid
from genelore.evaluation.ratios import ratio
from genelore.function.ensemble.stack import StackFeatures
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.measurements import LOG_LENGTH
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries, Voters

CANDIDATES, MOST_CANDIDATES = {"function": 150, "component": 120}, 600
HALF_TRUSTED_BITS, MOST_TRUST = 60, 0.8
# Annotated proteins of a species. The exact number would tell the stack which species it is.
WELL_STUDIED = 150


@dataclass(frozen=True)
class Candidates:
    """`terms`, `vote` and the features are proteins by candidates."""

    terms: np.ndarray
    vote: np.ndarray
    features: StackFeatures

    @classmethod
    def joined(cls, parts: list["Candidates"]) -> "Candidates":
        features = [part.features for part in parts]
        by_term = [np.vstack(each) for each in zip(*(part.by_term for part in features), strict=True)]
        blend = np.vstack([part.blend for part in features])
        by_gene = np.vstack([part.by_gene for part in features])
        terms, vote = np.vstack([part.terms for part in parts]), np.vstack([part.vote for part in parts])
        return cls(terms, vote, StackFeatures(blend, by_term, by_gene))

    def features_with(self, transfer_rates: np.ndarray, folds: np.ndarray) -> StackFeatures:
        return replace(
            self.features, by_term=[*self.features.by_term, transfer_rates[folds[:, None], self.terms]]
        )


class CandidateFinder:
    """For one aspect, by its place among the reference's."""

    def __init__(self, reference: Reference, aspect: int, network_terms: np.ndarray) -> None:
        name, terms = list(reference.hierarchy.aspect_columns().items())[aspect]
        self.voters, self.count = Voters(reference, aspect, terms), CANDIDATES.get(name, MOST_CANDIDATES)
        self.has_network, self.is_own = np.isin(terms, network_terms), np.isin(network_terms, terms)

    def find(self, queries: Queries, corrections: np.ndarray, impossible: np.ndarray) -> Candidates:
        """`corrections` are the networks', and `impossible` is proteins by all terms."""
        voters = self.voters
        hits, frequencies = voters.hits(queries), voters.frequencies(queries)
        from_sequence = frequencies.copy()
        from_sequence[:, self.has_network] = sigmoid(
            logit(frequencies[:, self.has_network].clip(max=0.99)) + corrections[:, self.is_own]
        )
        described = _DescribedHits.of(hits, voters, queries)
        weights = described.bits**2
        vote = voters.vote(hits, weights)
        trust = MOST_TRUST * _shares(weights, HALF_TRUSTED_BITS**2).sum(axis=1)
        blend = trust[:, None] * vote + (1 - trust[:, None]) * from_sequence
        count = min(self.count, len(voters.terms))
        chosen = np.argpartition(blend * ~impossible[:, voters.terms], -count, axis=1)[:, -count:]
        blend, vote, from_sequence, frequencies = (
            np.take_along_axis(each, chosen, axis=1) for each in (blend, vote, from_sequence, frequencies)
        )
        from_others = _shares(weights) * ~described.is_own_species
        by_term = [
            from_sequence,
            frequencies,
            voters.expected_vote(hits, from_others, chosen, frequencies),
            *described.votes(voters, hits, chosen),
        ]
        by_protein = [
            *described.summary(),
            np.log1p(blend.sum(axis=1)),
            voters.own_species_size(queries) >= WELL_STUDIED,
            queries.homologs.best_similarity,
            np.log1p(queries.homologs.strength[:, 0]),
            queries.measurements[:, LOG_LENGTH],
        ]
        features = StackFeatures(blend, by_term, np.column_stack(by_protein).astype(np.float32))
        return Candidates(voters.terms[chosen].astype(np.int32), vote, features)


@dataclass(frozen=True)
class _DescribedHits:
    """Each array is proteins by hits. A place without a hit has no bits."""

    bits: np.ndarray
    relative: np.ndarray
    """The bits as a share of the best hit's."""
    similarity: np.ndarray
    coverage: np.ndarray
    kinship: np.ndarray
    """The share of the protein's lineage that the hit has too."""
    term_counts: np.ndarray
    rank_in_species: np.ndarray
    is_well_studied: np.ndarray

    @classmethod
    def of(cls, hits: Homologs, voters: Voters, queries: Queries) -> "_DescribedHits":
        species = voters.species[hits.rows]
        depths = queries.shared_depths[queries.taxon[:, None], species]
        kinship = depths / np.array([len(queries.lineages[taxon]) for taxon in queries.taxon])[:, None]
        bits, similarity, coverage, kinship = (
            part.astype(np.float32) * (hits.strength > 0)
            for part in (hits.strength, hits.similarity, hits.coverage, kinship)
        )
        return cls(
            bits,
            bits / np.maximum(bits[:, :1], 1),
            similarity,
            coverage,
            kinship,
            voters.term_counts[hits.rows],
            np.tril(species[:, :, None] == species[:, None, :]).sum(axis=2),
            voters.species_sizes[species] >= WELL_STUDIED,
        )

    @property
    def is_own_species(self) -> np.ndarray:
        return self.kinship >= 1

    def votes(self, voters: Voters, hits: Homologs, terms: np.ndarray) -> list[np.ndarray]:
        """Paralogs vote apart from other species' proteins: they share the curators and often the papers."""
        bits, relative, closeness = self.bits, self.relative, self.similarity**2 * self.coverage
        weightings = [
            _shares(bits**2 * self.is_own_species, HALF_TRUSTED_BITS**2),
            _shares(bits**2 * ~self.is_own_species, HALF_TRUSTED_BITS**2),
            _shares(relative**6),
            _shares(closeness * self.kinship**2),
            _shares(np.log1p(bits)),
            _shares(relative**2 / self.term_counts),
            _shares((relative / self.rank_in_species) ** 2),
            *(closeness, bits > 0, relative**8),
        ]
        *votes, support, count, eighth_powers = voters.totals(hits, weightings, terms)
        about_the_best_hit = eighth_powers ** (1 / 8)
        return [*votes, np.tanh(support), np.log1p(count) / 5, about_the_best_hit]

    def summary(self) -> list[np.ndarray]:
        """Some numbers for each protein."""
        bits, is_own, shares = self.bits, self.is_own_species, _shares(self.relative**2)
        sizes = [bits[:, 0], bits.sum(axis=1), self.relative.sum(axis=1)]
        sizes += [(bits * is_own).max(axis=1), (bits * ~is_own).max(axis=1)]
        log_terms = np.log(self.term_counts) * (bits > 0)
        averaged = (is_own, self.kinship, log_terms, ~self.is_well_studied)
        return [
            *map(np.log1p, sizes),
            *(each[:, 0] for each in (self.similarity, self.coverage, log_terms)),
            *((shares * each).sum(axis=1) for each in averaged),
        ]


def _shares(weights: np.ndarray, abstaining: float = 0) -> np.ndarray:
    return ratio(weights, weights.sum(axis=1, keepdims=True) + abstaining).astype(np.float32)
