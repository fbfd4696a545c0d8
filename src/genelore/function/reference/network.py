"""Networks that tell a protein's common terms from its sequence and its clades, without any homolog."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import logit

from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig
from genelore.function.reference.measurements import COARSE_COLUMNS
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries, Voters

TERMS, MOST_TERMS, FEWEST_PROTEINS = {"function": 200, "component": 200}, 400, 8
LEAST_CLADE_SHARE = 0.01
MAX_Z_SCORE, FINE_SCALE = 5, 0.4
NO_LOG_ODDS = -30  # With this and no label, a cell teaches nothing.
CONFIG = TrainingConfig(
    (384, 256), epochs=9, max_steps=1500, batch=512, rate=6e-3, decay=0.3, input_dropout=0.1, dropout=0.15
)


@dataclass
class Networks:
    """Each corrects the log-odds of the commonest `terms` in a protein's species.

    That frequency holds the habits of the species' curators, so the networks learn what is left.
    """

    terms: np.ndarray
    clades: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    unseen_by: np.ndarray
    """For each protein of the reference, a network that has not seen it."""
    perceptrons: list[Perceptron]

    @classmethod
    def fit(
        cls, reference: Reference, measured: np.ndarray, left_out: list[np.ndarray], seed: int, pool: Executor
    ) -> Self:
        """A network for each mask of proteins that are `left_out`. A protein goes by the last that marks it."""
        deviations = measured.std(axis=0) + 0.01
        deviations[COARSE_COLUMNS:] /= FINE_SCALE
        unseen_by = (np.array(left_out).T * np.arange(len(left_out))).max(axis=1)
        clades = reference.clades_with(LEAST_CLADE_SHARE * len(reference))
        networks = cls(_common_terms(reference), clades, measured.mean(axis=0), deviations, unseen_by, [])
        inputs = networks._inputs(measured, reference.lineages, reference.species)

        def fit_one(number: int) -> Perceptron:
            kept = ~left_out[number]
            proteins, known = reference[kept], inputs[kept]
            labels, log_odds = proteins.labels[:, networks.terms].toarray(), networks._log_odds(proteins)
            config = replace(CONFIG, batch=int(np.clip(len(proteins) // 50, 64, CONFIG.batch)))
            perceptron = Perceptron.fit(known, labels, log_odds, config, seed + number)
            # A clade that it never met would count with its random starting weights.
            perceptron.weights[0][~known.any(axis=0)] = 0
            return perceptron

        networks.perceptrons = list(pool.map(fit_one, range(len(left_out))))
        return networks

    def corrections(self, queries: Queries) -> np.ndarray:
        """A protein of the reference gets a network that has not seen it, and any other the mean of all."""
        inputs = self._inputs(queries.measurements, queries.lineages, queries.taxon)
        corrections, is_new = np.zeros((len(queries), len(self.terms)), np.float32), queries.itself < 0
        for number, perceptron in enumerate(self.perceptrons):
            rows = is_new | (self.unseen_by[queries.itself] == number)
            corrections[rows] += perceptron.correction(inputs[rows])
        corrections[is_new] /= len(self.perceptrons)
        return corrections

    def _inputs(self, measured: np.ndarray, lineages: list[list[int]], taxa: np.ndarray) -> np.ndarray:
        z_scores = ((measured - self.means) / self.deviations).clip(-MAX_Z_SCORE, MAX_Z_SCORE)
        used, places = np.unique(taxa, return_inverse=True)
        in_clades = np.array([np.isin(self.clades, lineages[taxon]) for taxon in used])
        return np.hstack([z_scores, in_clades[places]], dtype=np.float32)

    def _log_odds(self, proteins: Reference) -> np.ndarray:
        aspects = proteins.hierarchy.aspect_of_term[self.terms]
        by_species = np.empty((len(proteins.lineages), len(self.terms)), np.float32)
        depths = proteins.shared_depths(proteins.lineages)
        for aspect in np.unique(aspects):
            voters = Voters(proteins, aspect, self.terms[aspects == aspect])
            by_species[:, aspects == aspect] = voters.species_frequencies(depths)
        log_odds = logit(by_species.clip(max=0.99))[proteins.species]
        return np.where(proteins.annotated[:, aspects], log_odds, np.float32(NO_LOG_ODDS))


def _common_terms(reference: Reference) -> np.ndarray:
    proteins, chosen = reference.labels.sum(axis=0), []
    for aspect, terms in reference.hierarchy.aspect_columns().items():
        enough = np.count_nonzero(proteins[terms] >= FEWEST_PROTEINS)
        count = np.clip(enough, 1, TERMS.get(aspect, MOST_TERMS))
        chosen.append(terms[np.argsort(-proteins[terms], kind="stable")[:count]])
    return np.sort(np.concatenate(chosen))
