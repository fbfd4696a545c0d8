"""The questions that the ensemble's members learn to answer, each as genes for and genes against."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

# How much each member counts before the known genes say otherwise.
PRIOR_SHARE = {
    "known genes": 1.0,
    "any disease": 0.5,
    "similar diseases": 0.5,
    "kind of disease": 0.5,
    "known partners": 0.15,
}


class Member(NamedTuple):
    towards: np.ndarray
    against: np.ndarray
    penalty: float

    @classmethod
    def weighed(
        cls, towards: np.ndarray, against: np.ndarray, penalty: float, share: float = 0.2
    ) -> "Member":
        """`share` of all weight goes to `towards`. With either side empty there is nothing to learn."""
        if not (towards.any() and against.any()):
            return cls(np.zeros(len(towards)), np.zeros(len(towards)), penalty)
        return cls(share * towards / towards.sum(), (1 - share) * against / against.sum(), penalty)


def phenotype_profiles(traits: sparse.csr_array) -> sparse.csr_array:
    """Each gene's disease traits as a unit vector in which rare traits count for more."""
    traits = sparse.csr_array(traits, dtype=np.float32)
    rarity = np.log(((traits.sum(axis=1) > 0).sum() + 1) / np.maximum(traits.sum(axis=0), 1))
    return sparse.csr_array(normalize(traits * rarity))


def members(
    known: np.ndarray, others: np.ndarray, negative: np.ndarray, profiles: sparse.csr_array | None
) -> dict[str, Member]:
    """`known` counts each known gene; a gene in neither set is not used."""
    # A known negative weighs as much as a known gene, until such genes make half of the other side.
    boost = others.sum() / max(known.sum(), (negative & others).sum())
    against = others * (1 + boost * negative)
    own = Member.weighed(known, against, min(2e-3, 1.2 / known.sum()))
    if profiles is None:
        return {"known genes": own}
    linked = (np.diff(profiles.indptr) > 0) & (others | (known > 0))
    likeness = _likeness(profiles, known * linked, linked)
    return {
        "known genes": own,
        "any disease": Member.weighed(linked | (known > 0), others & ~linked, 3e-4),
        "similar diseases": Member.weighed(np.maximum(likeness - 1, 0) * ~negative, against, 2e-3),
        "kind of disease": Member.weighed(np.maximum(likeness, 0), np.maximum(-likeness, 0), 1e-3, share=0.5),
    }


def _likeness(profiles: sparse.csr_array, known: np.ndarray, linked: np.ndarray) -> np.ndarray:
    """How much more a gene's diseases resemble the known genes' than the average does, as a z-score."""
    if not known.any():
        return np.zeros(len(known))
    likeness = profiles @ (profiles.T @ (known / known.sum() - linked / linked.sum()))
    return linked * (likeness - likeness[linked].mean()) / max(likeness[linked].std(), 1e-6)
