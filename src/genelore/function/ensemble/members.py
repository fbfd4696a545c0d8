"""What the members of the ensemble have in common."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from genelore.function.ensemble.encoders import Views, select

GENES_AT_ONCE = 500  # a fixed size keeps sums the same on any machine
HELD_OUT_GENES = 4000  # enough to fit the stack
# Marks a member's large fields that follow from its others and the training genes. A saved model leaves them out.
REBUILT = {"rebuilt": True}


@dataclass
class MemberScores:
    """Rough probabilities, genes by terms, and any vectors that say how far to trust each gene's."""

    by_term: np.ndarray
    by_gene: list[np.ndarray] = field(default_factory=list)
    hints: list[np.ndarray] = field(default_factory=list)
    """Further matrices of genes by terms, which are no probabilities."""
    has_paralog: np.ndarray | None = None
    """Whether a training gene is a close paralog of the gene, from a member that can tell."""

    @classmethod
    def joined(cls, parts: list["MemberScores"]) -> "MemberScores":
        """The genes of several chunks."""
        paralogs = [part.has_paralog for part in parts if part.has_paralog is not None]
        return cls(
            np.concatenate([part.by_term for part in parts]),
            list(np.concatenate([part.by_gene for part in parts], axis=-1)),
            [np.concatenate(hint) for hint in zip(*(part.hints for part in parts), strict=True)],
            np.concatenate(paralogs) if paralogs else None,
        )


@dataclass
class TrainingGenes:
    """The training genes of one aspect, in random order. `labels` are 0 or 1, and `groups` are numbered from 0."""

    views: Views
    labels: sparse.csr_array
    groups: np.ndarray
    _firsts: dict[int, "TrainingGenes"] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, rows: np.ndarray | slice) -> "TrainingGenes":
        return TrainingGenes(select(self.views, rows), self.labels[rows], self.groups[rows])

    def first(self, count: int) -> "TrainingGenes":
        """A fair sample. It is kept, since each chunk of genes to score asks for it again."""
        if count < len(self) and count not in self._firsts:
            self._firsts[count] = self[:count]
        return self._firsts.get(count, self)

    @cached_property
    def prior(self) -> np.ndarray:
        """Each term's frequency, kept away from 0 and 1."""
        return ((self.labels.sum(axis=0) + 0.5) / (len(self) + 1)).astype(np.float32)


class Member:
    """Its `fit` also returns scores of the first HELD_OUT_GENES, made without their groups' labels."""

    def scores(self, views: Views, training: TrainingGenes) -> MemberScores:
        raise NotImplementedError

    def rebuild(self, training: TrainingGenes) -> None:
        """Fill the REBUILT fields, if they are empty."""


def label_components(labels: sparse.csr_array, count: int) -> np.ndarray:
    """The leading principal components of the labels, which stand for all terms at a fraction of the cost."""
    mean = labels.mean(axis=0)
    basis = np.random.default_rng(0).standard_normal((labels.shape[1], count))
    for _ in range(3):
        basis = np.linalg.qr(labels.T @ (labels @ basis - mean @ basis)).Q
    return (labels @ basis - mean @ basis).astype(np.float32)
