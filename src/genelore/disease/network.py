"""A gene's place in the interaction network. What needs no labels is worked out once per network."""

from functools import cached_property, lru_cache

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence

MOST_TOPOLOGY_GENES = 120_000  # three bits a pair: 5.4 GB
RESTART = 0.5
WALK_STEPS = 20  # leaves (1 - RESTART) ** WALK_STEPS, a millionth, of the walk unspent


class Network:
    """The union of some networks, each scaled to a top weight of 1."""

    def __init__(self, blocks: tuple[Block, ...]) -> None:
        scaled = [block.values / max(block.values.max(), 1e-12) for block in blocks]
        self.weights = sparse.csr_array(sum(scaled[1:], scaled[0]), dtype=np.float32)
        self.links = self.weights.sign()
        self.degree = np.diff(self.links.indptr)

    def topology(self, known: np.ndarray) -> np.ndarray:
        """Genes by degree (log, 0 to 1), 1N, 2N and clustering coefficient (Xu and Li 2006).

        1N and 2N are the shares of `known` genes within one and two steps, without the gene itself.
        """
        within_two, reached, clustering = self._neighbourhoods
        columns = [
            np.log1p(self.degree) / np.log1p(max(self.degree.max(), 1)),
            self.links @ known.astype(np.float32) / np.maximum(self.degree, 1),
            _known_within(within_two, known) / np.maximum(reached, 1),
            clustering,
        ]
        return np.column_stack(columns).astype(np.float32)

    def walk(self, starts: np.ndarray) -> np.ndarray:
        """Visits of a random walk with restart (Köhler et al. 2008), for each column of start weights."""
        strength = np.maximum(self.weights.sum(axis=1), 1e-12)[:, None]
        visits = starts = (starts / np.maximum(starts.sum(axis=0), 1e-12)).astype(np.float32)
        for _ in range(WALK_STEPS):
            visits = (1 - RESTART) * (self.weights @ (visits / strength)) + RESTART * starts
        return visits

    @cached_property
    def _neighbourhoods(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each gene: those within two steps, their number, and its clustering coefficient.

        Hubs put most genes within two steps of each other, so sets of genes are held as bits.
        """
        size = len(self.degree)
        check_topology_size(size)
        links = self.links.astype(bool)
        direct = np.vstack([_as_bits(links[genes].toarray()) for genes in chunks(size, 512)])
        within_two, triangles = direct.copy(), np.zeros(size)
        for gene, neighbours in enumerate(np.split(self.links.indices, self.links.indptr[1:-1])):
            theirs = direct[neighbours]
            within_two[gene] |= np.bitwise_or.reduce(theirs, axis=0)
            _clear_bit(within_two[gene], gene)
            triangles[gene] = np.bitwise_count(np.bitwise_and(theirs, direct[gene], out=theirs)).sum()
        clustering = triangles / np.maximum(self.degree * (self.degree - 1.0), 1)
        return within_two, _count_bits(within_two), clustering


def check_topology_size(genes: int) -> None:
    if genes > MOST_TOPOLOGY_GENES:
        raise InputError(
            f"the network features of pudi, prodige, smalter and xu take memory in the square of the {genes:,} "
            f"genes, and are limited to {MOST_TOPOLOGY_GENES:,}. Use `ensemble`."
        )


def network_of(evidence: Evidence) -> Network:
    if not (blocks := evidence.of_kind("network")):
        raise InputError("this method needs a network. Add one under `features`, as {network: FILE}.")
    return _shared_network(tuple(blocks.values()))


_shared_network = lru_cache(maxsize=1)(Network)


def _known_within(sets: np.ndarray, known: np.ndarray) -> np.ndarray:
    """How many known genes each set holds, a few sets at a time so that they stay in the processor's cache."""
    bits = _as_bits(known)
    return np.concatenate([_count_bits(sets[genes] & bits) for genes in chunks(len(sets), 256)])


def _as_bits(members: np.ndarray) -> np.ndarray:
    padding = [(0, 0)] * (members.ndim - 1) + [(0, -members.shape[-1] % 64)]
    return np.packbits(np.pad(members, padding), axis=-1).view(np.uint64)


def _clear_bit(bits: np.ndarray, gene: int) -> None:
    byte, place = divmod(gene, 8)
    bits.view(np.uint8)[byte] &= ~np.uint8(0b1000_0000 >> place)


def _count_bits(bits: np.ndarray) -> np.ndarray:
    return np.bitwise_count(bits).sum(axis=-1, dtype=np.int32)
