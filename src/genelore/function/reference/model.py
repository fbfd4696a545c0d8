"""The ensemble's stack over what a reference says of a protein, fitted on the reference's own proteins."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from genelore.chunks import chunks
from genelore.evaluation.folds import random_folds
from genelore.function.ensemble.members import GENES_AT_ONCE
from genelore.function.ensemble.perceptron import Perceptron
from genelore.function.ensemble.stack import Stack
from genelore.function.reference.candidates import CandidateFinder, Candidates
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.network import Networks
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries, measurements
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

FOLDS, STACKED_PROTEINS = 3, 12_000
LOWEST_SCORE = 0.01


@dataclass
class ReferenceModel:
    networks: Networks
    transfer_rates: np.ndarray
    """How often votes for each term were right: a row without each of the networks' folds, then one from all."""
    stacks: list[Stack]
    """By aspect."""
    held_out_rows: np.ndarray
    """Proteins of the sample, which no protein of their own species helped to score."""
    held_out_scores: sparse.csr_array
    embeddings: str | None

    def scores(self, reference: Reference, queries: Queries, threads: int = 1) -> sparse.csr_array:
        """Proteins by terms: probabilities from LOWEST_SCORE up, none above a parent's, none for impossible terms."""
        finder = CandidateFinder(reference, self.networks)

        def score(some: Queries) -> sparse.csr_array:
            scores = np.zeros((len(some), len(reference.hierarchy)), np.float32)
            for stack, found in zip(self.stacks, finder.by_aspect(some), strict=True):
                features = found.features_with(self.transfer_rates, self.networks.folds_of(some))
                np.put_along_axis(scores, found.terms, stack.probabilities(features), axis=1)
            return _consistent(scores * ~finder.impossible(some), reference.hierarchy)

        with _threads(threads) as pool:
            return sparse.vstack(list(pool.map(score, _in_chunks(queries))), "csr")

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
    sample = sample_queries(
        reference, measurements(reference.sequences[reference.sample], embeddings), homologs
    )
    groups = reference.species if np.ptp(reference.species) else np.arange(len(reference))
    fold_of_group = np.zeros(groups.max() + 1, int)
    fold_of_group[groups[sample.itself]] = random_folds(len(sample), FOLDS, seed, groups[sample.itself])
    rows = np.sort(np.random.default_rng(seed).permutation(len(sample))[:STACKED_PROTEINS])
    stacked = sample[rows]
    with _threads(threads) as pool:
        networks = Networks.fit(reference, sample, fold_of_group[groups], seed, pool)
        finder = CandidateFinder(reference, networks)
        by_aspect = list(zip(*pool.map(finder.by_aspect, _in_chunks(stacked)), strict=True))

        rates = np.zeros((len(networks.perceptrons) + 1, len(reference.hierarchy)), np.float32)
        stacks, unseen = [], sparse.csr_array((len(stacked), len(reference.hierarchy)), dtype=np.float32)
        for aspect, parts in enumerate(by_aspect):
            learns = np.flatnonzero(reference.annotated[stacked.itself, aspect])
            found, proteins = Candidates.joined(list(parts), learns), stacked.itself[learns]
            truth, folds = (
                reference.labels[proteins[:, None], found.terms].toarray(),
                networks.folds[proteins],
            )
            is_own = reference.hierarchy.aspect_of_term == aspect
            rates[:, is_own] = _transfer_rates(found, truth, folds, rates.shape)[:, is_own]
            halves = random_folds(
                len(learns), 2, seed, groups[proteins] if np.ptp(groups[proteins]) else None
            )
            stack, scores = Stack.fit(found.features_with(rates, folds), truth, halves, seed)
            stacks.append(stack)
            cells = np.repeat(learns, scores.shape[1]), found.terms.ravel()
            unseen += sparse.csr_array((scores.ravel(), cells), unseen.shape)

        def finished(some: np.ndarray) -> sparse.csr_array:
            return _consistent(
                unseen[some].toarray() * ~finder.impossible(stacked[some]), reference.hierarchy
            )

        hidden = np.flatnonzero(stacked.hidden_species >= 0)
        held_out = pool.map(
            finished, filter(len, (hidden[some] for some in chunks(len(hidden), GENES_AT_ONCE)))
        )
        return ReferenceModel(
            networks, rates, stacks, rows[hidden], sparse.vstack([unseen[:0], *held_out], "csr"), embeddings
        )


def _transfer_rates(
    found: Candidates, truth: np.ndarray, folds: np.ndarray, shape: tuple[int, ...]
) -> np.ndarray:
    """Homologs share some terms, such as a catalytic activity, far more faithfully than others."""
    right, voted = np.zeros((2, *shape))
    np.add.at(right, (folds[:, None], found.terms), found.vote * truth)
    np.add.at(voted, (folds[:, None], found.terms), found.vote)
    return (right.sum(axis=0) - right + 1.5) / (voted.sum(axis=0) - voted + 3)


def _consistent(scores: np.ndarray, hierarchy: Hierarchy) -> sparse.csr_array:
    """A term rises halfway to its best descendant, and is then capped at its lowest parent."""
    used = np.flatnonzero(hierarchy.close([scores.max(axis=0) >= LOWEST_SCORE]).toarray()).astype(np.int32)
    terms, scores = hierarchy.subset(used), scores[:, used]
    scores = terms.cap((scores + terms.lift(scores)) / 2)
    kept = sparse.csr_array(scores * (scores >= LOWEST_SCORE))
    return sparse.csr_array((kept.data, used[kept.indices], kept.indptr), (len(scores), len(hierarchy)))


def _in_chunks(queries: Queries) -> Iterator[Queries]:
    return (queries[rows] for rows in chunks(len(queries), GENES_AT_ONCE))


@contextmanager
def _threads(count: int) -> Iterator[Executor]:
    with threadpool_limits(1), ThreadPoolExecutor(count) as pool:
        yield pool
