"""What the members of the ensemble have in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from genelore.function.ensemble.sources import Views, select

GENES_AT_ONCE = 500
HELD_OUT_GENES = 4000  # enough to fit the stack

# Rough probabilities, genes by terms, followed by any vectors that describe the genes.
Answer = list[np.ndarray]


@dataclass
class Training:
    """The training genes of one aspect, in random order. `labels` are 0 or 1, and `groups` are numbered from 0."""

    views: Views
    labels: sparse.csr_array
    groups: np.ndarray

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, rows: np.ndarray | slice) -> "Training":
        return Training(select(self.views, rows), self.labels[rows], self.groups[rows])

    @cached_property
    def prior(self) -> np.ndarray:
        """Each term's frequency, kept away from 0 and 1."""
        return ((self.labels.sum(axis=0) + 0.5) / (len(self) + 1)).astype(np.float32)


class Member(Protocol):
    """Its `fit` also returns an answer for the first HELD_OUT_GENES, made without their groups' labels."""

    def answer(self, views: Views, training: Training) -> Answer: ...


def chunks(count: int) -> Iterator[np.ndarray]:
    """Rows in portions of a fixed size, which bounds memory and keeps sums the same on any machine."""
    return (np.arange(start, min(start + GENES_AT_ONCE, count)) for start in range(0, count, GENES_AT_ONCE))


def label_components(labels: sparse.csr_array, count: int) -> np.ndarray:
    """The leading principal components of the labels, which stand for all terms at a fraction of the cost."""
    mean = labels.mean(axis=0)
    basis = np.random.default_rng(0).standard_normal((labels.shape[1], count))
    for _ in range(3):
        basis = np.linalg.qr(labels.T @ (labels @ basis - mean @ basis)).Q
    return (labels @ basis - mean @ basis).astype(np.float32)
