"""The ensemble's stack over what a reference says of a protein, fitted on the reference's own proteins."""

from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.folds import random_folds
from genelore.function.ensemble.perceptron import Perceptron
from genelore.function.ensemble.stack import Stack
from genelore.function.reference.candidates import CandidateFinder, Candidates
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.measurements import measurements
from genelore.function.reference.network import Networks
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries
from genelore.function.threads import thread_pool
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

FOLDS, PROTEINS_AT_ONCE = 3, 250
LOWEST_SCORE = 0.01


@dataclass
class ReferenceModel:
    networks: Networks
    folds: np.ndarray
    """Of the reference's proteins. Species stay whole, if there are several."""
    transfer_rates: np.ndarray
    """How often votes for each term were right: a row without each of the folds, then one from all."""
    stacks: list[Stack]
    """By aspect."""
    held_out_rows: np.ndarray
    """Proteins of the sample, which no protein of their own species helped to score."""
    held_out_scores: sparse.csr_array
    embeddings: str | None

    def scores(self, reference: Reference, queries: Queries, threads: int = 1) -> sparse.csr_array:
        """Proteins by terms: probabilities from LOWEST_SCORE up, none above a parent's, none for impossible terms."""
        finders = _finders(reference, self.networks)

        def score(rows: slice) -> sparse.csr_array:
            some = queries[rows]
            corrections, impossible = self.networks.corrections(some), _impossible(reference, some)
            folds = np.where(some.itself < 0, -1, self.folds[some.itself])
            scores = np.zeros(impossible.shape, np.float32)
            for stack, finder in zip(self.stacks, finders, strict=True):
                found = finder.find(some, corrections, impossible)
                features = found.features_with(self.transfer_rates, folds)
                np.put_along_axis(scores, found.terms, stack.probabilities(features), axis=1)
            return _listed_scores(scores * ~impossible, reference.hierarchy)

        with thread_pool(threads) as pool:
            return sparse.vstack(list(pool.map(score, chunks(len(queries), PROTEINS_AT_ONCE))), "csr")

    def save(self, path: Path | str) -> None:
        save_arrays(asdict(self), path)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        perceptrons = [Perceptron(**each) for each in saved["networks"]["perceptrons"]]
        saved["networks"] = Networks(**saved["networks"] | {"perceptrons": perceptrons})
        saved["stacks"] = [
            Stack(**each | {"perceptron": Perceptron(**each["perceptron"])}) for each in saved["stacks"]
        ]
        return cls(**saved)


def sample_queries(reference: Reference, measured: np.ndarray, homologs: Homologs) -> Queries:
    """A new protein may or may not have annotated proteins of its own species, so the model meets both kinds."""
    rows = reference.sample
    hides_species = (np.random.default_rng(0).random(len(rows)) < 0.5) & (np.ptp(reference.species) > 0)
    return Queries.of(
        reference, measured, homologs, reference.lineages, reference.species[rows], rows, hides_species
    )


def fit_reference(
    reference: Reference, homologs: Homologs, embeddings: str | None = None, seed: int = 0, threads: int = 1
) -> ReferenceModel:
    """`homologs` are those of the reference's sample. Every split keeps species whole, if there are several."""
    measured = measurements(reference.sequences.tolist(), embeddings)
    sample = sample_queries(reference, measured[reference.sample], homologs)
    groups = reference.species if np.ptp(reference.species) else np.arange(len(reference))
    folds = random_folds(len(reference), FOLDS, seed, groups)
    rates = np.zeros((folds.max() + 2, len(reference.hierarchy)), np.float32)
    stacks, unseen = [], sparse.csr_array((len(sample), len(reference.hierarchy)), dtype=np.float32)
    with thread_pool(threads) as pool:
        networks = Networks.fit(reference, measured, _left_out(folds, sample), seed, pool)
        for aspect, finder in enumerate(_finders(reference, networks)):
            learns = np.flatnonzero(reference.annotated[sample.itself, aspect])
            proteins = sample.itself[learns]
            found = _candidates(reference, networks, finder, sample[learns], pool)
            truth = reference.labels[proteins[:, None], found.terms].toarray()
            terms = finder.voters.terms
            rates[:, terms] = _transfer_rates(found, truth, folds[proteins], rates.shape)[:, terms]
            halves = random_folds(
                len(learns), 2, seed, groups[proteins] if np.ptp(groups[proteins]) else None
            )
            stack, scores = Stack.fit(found.features_with(rates, folds[proteins]), truth, halves, seed, pool)
            stacks.append(stack)
            cells = np.repeat(learns, scores.shape[1]), found.terms.ravel()
            unseen += sparse.csr_array((scores.ravel(), cells), unseen.shape)
        hidden = np.flatnonzero(sample.hidden_species >= 0)
        held_out = _finished(reference, sample[hidden], unseen[hidden], pool)
    return ReferenceModel(networks, folds, rates, stacks, hidden, held_out, embeddings)


def _left_out(folds: np.ndarray, sample: Queries) -> list[np.ndarray]:
    """For each network, a mask of the reference's proteins."""
    masks, is_hidden = [folds == fold for fold in np.unique(folds)], sample.hidden_species >= 0
    if is_hidden.any():
        # Proteins that are scored with their own species need a network that knows the species, but not them.
        masks.append(np.isin(np.arange(len(folds)), sample.itself[~is_hidden]))
    return masks


def _finished(
    reference: Reference, queries: Queries, scores: sparse.csr_array, pool: Executor
) -> sparse.csr_array:
    """The stacks' scores, as a user would get them."""

    def finish(rows: slice) -> sparse.csr_array:
        possible = scores[rows].toarray() * ~_impossible(reference, queries[rows])
        return _listed_scores(possible, reference.hierarchy)

    if not len(queries):
        return scores
    return sparse.vstack(list(pool.map(finish, chunks(len(queries), PROTEINS_AT_ONCE))), "csr")


def _finders(reference: Reference, networks: Networks) -> list[CandidateFinder]:
    aspects = range(reference.annotated.shape[1])
    return [CandidateFinder(reference, aspect, networks.terms) for aspect in aspects]


def _candidates(
    reference: Reference, networks: Networks, finder: CandidateFinder, queries: Queries, pool: Executor
) -> Candidates:
    def find(rows: slice) -> Candidates:
        some = queries[rows]
        return finder.find(some, networks.corrections(some), _impossible(reference, some))

    return Candidates.joined(list(pool.map(find, chunks(len(queries), PROTEINS_AT_ONCE))))


def _impossible(reference: Reference, queries: Queries) -> np.ndarray:
    """Proteins by terms."""
    taxa, places = np.unique(queries.taxon, return_inverse=True)
    return np.array([reference.constraints.impossible(queries.lineages[taxon]) for taxon in taxa])[places]


def _transfer_rates(
    found: Candidates, truth: np.ndarray, folds: np.ndarray, shape: tuple[int, ...]
) -> np.ndarray:
    """Homologs share some terms, such as a catalytic activity, far more faithfully than others."""
    right, voted = np.zeros((2, *shape))
    np.add.at(right, (folds[:, None], found.terms), found.vote * truth)
    np.add.at(voted, (folds[:, None], found.terms), found.vote)
    return (right.sum(axis=0) - right + 1.5) / (voted.sum(axis=0) - voted + 3)


def _listed_scores(scores: np.ndarray, hierarchy: Hierarchy) -> sparse.csr_array:
    """Reconciled with the hierarchy, from LOWEST_SCORE up. Only the terms that can reach it are worked on."""
    used = np.flatnonzero(hierarchy.close([scores.max(axis=0) >= LOWEST_SCORE]).toarray()).astype(np.int32)
    scores = hierarchy.subset(used).reconcile(scores[:, used])
    kept = sparse.csr_array(scores * (scores >= LOWEST_SCORE))
    return sparse.csr_array((kept.data, used[kept.indices], kept.indptr), (len(scores), len(hierarchy)))
