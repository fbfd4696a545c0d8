"""Each protein's likeliest terms in an aspect, and what the stack is told about them."""

from dataclasses import dataclass, replace

import numpy as np

from genelore.function.ensemble.stack import StackFeatures
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.network import Networks
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries, Voters

CANDIDATES, MOST_CANDIDATES = {"function": 150, "component": 120}, 600
WELL_STUDIED = (
    150  # annotated proteins of a species. The exact number would tell the stack which species it is.
)


@dataclass(frozen=True)
class Candidates:
    """`terms`, `vote` and the features are proteins by candidates."""

    terms: np.ndarray
    vote: np.ndarray
    features: StackFeatures

    @classmethod
    def joined(cls, parts: list["Candidates"], rows: np.ndarray) -> "Candidates":
        """Some of the proteins of several chunks."""

        def join(matrices: list[np.ndarray]) -> np.ndarray:
            return np.vstack(matrices)[rows]

        features = [part.features for part in parts]
        by_term = [join(list(each)) for each in zip(*(part.by_term for part in features), strict=True)]
        blend, by_gene = join([part.blend for part in features]), join([part.by_gene for part in features])
        terms, vote = join([part.terms for part in parts]), join([part.vote for part in parts])
        return cls(terms, vote, StackFeatures(blend, by_term, by_gene))

    def features_with(self, transfer_rates: np.ndarray, folds: np.ndarray) -> StackFeatures:
        return replace(
            self.features, by_term=[*self.features.by_term, transfer_rates[folds[:, None], self.terms]]
        )


class CandidateFinder:
    def __init__(self, reference: Reference, networks: Networks) -> None:
        self.reference, self.networks, self.network_voters = reference, networks, networks.voters(reference)
        aspects = reference.hierarchy.aspect_columns()
        self.voters = {name: Voters(reference, place, aspects[name]) for place, name in enumerate(aspects)}

    def by_aspect(self, queries: Queries) -> list[Candidates]:
        by_networks, impossible = self.networks.scores(self.network_voters, queries), self.impossible(queries)
        return [self._of_aspect(aspect, queries, by_networks, impossible) for aspect in self.voters]

    def impossible(self, queries: Queries) -> np.ndarray:
        """Proteins by terms."""
        taxa, places = np.unique(queries.taxon, return_inverse=True)
        return np.array([self.reference.constraints.impossible(queries.lineages[taxon]) for taxon in taxa])[
            places
        ]

    def _of_aspect(
        self, aspect: str, queries: Queries, by_networks: np.ndarray, impossible: np.ndarray
    ) -> Candidates:
        voters = self.voters[aspect]
        hits, frequencies = voters.hits(queries), voters.frequencies(queries)
        blend = voters.blend(hits, frequencies)
        corrected, has_network = blend.copy(), np.isin(voters.terms, self.networks.terms)
        corrected[:, has_network] = by_networks[:, np.isin(self.networks.terms, voters.terms)]
        count = min(CANDIDATES.get(aspect, MOST_CANDIDATES), len(voters.terms))
        promise = np.where(impossible[:, voters.terms], 0, blend + corrected)
        chosen = np.argpartition(promise, -count, axis=1)[:, -count:]

        def of_chosen(matrix: np.ndarray) -> np.ndarray:
            return np.take_along_axis(matrix, chosen, axis=1)

        bits, similarity, coverage, kinship = _describe_hits(hits, voters, queries)
        relative, closeness = bits / np.maximum(bits[:, :1], 1), similarity**2 * coverage
        term_counts = voters.term_counts[hits.rows]
        weightings = [bits, relative**6, closeness * kinship**2, np.log1p(bits), relative**2 / term_counts]
        votes = [of_chosen(voters.vote(hits, weights)) for weights in weightings]
        corrected, blend = of_chosen(corrected), of_chosen(blend)
        by_term = [
            *(corrected, blend, of_chosen(frequencies), *votes),
            voters.labels.mean(axis=0)[chosen],
            np.tanh(of_chosen(voters.total(hits, closeness))),
            np.log1p(of_chosen(voters.total(hits, np.ones_like(bits)))) / 5,
            has_network[chosen],
        ]
        by_protein = [
            *map(np.log1p, (bits[:, 0], bits.sum(axis=1), relative.sum(axis=1), blend.sum(axis=1))),
            *(similarity[:, 0], coverage[:, 0], np.log(term_counts[:, 0]) * (bits[:, 0] > 0)),
            np.sum(relative * (kinship >= 1), axis=1) / np.maximum(relative.sum(axis=1), 1),
            voters.own_species_size(queries) >= WELL_STUDIED,
            queries.homologs.best_similarity,
            queries.measurements[:, 0],  # the log of its length
        ]
        features = StackFeatures(
            (corrected + blend) / 2, by_term, np.column_stack(by_protein).astype(np.float32)
        )
        return Candidates(voters.terms[chosen], votes[0], features)


def _describe_hits(hits: Homologs, voters: Voters, queries: Queries) -> list[np.ndarray]:
    """Strength, similarity, coverage and the share of the lineage in common; all 0 where there is no hit."""
    depths = queries.shared_depths[queries.taxon[:, None], voters.species[hits.rows]]
    kinship = depths / np.array([len(queries.lineages[taxon]) for taxon in queries.taxon])[:, None]
    parts = (hits.strength, hits.similarity, hits.coverage, kinship)
    return [part.astype(np.float32) * (hits.strength > 0) for part in parts]
