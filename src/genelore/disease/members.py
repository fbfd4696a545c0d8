"""What each member of the ensemble learns to tell apart.

Arrays run over the training genes. `known` counts each known gene, which a resample may hold twice, and
`others` marks the rest. A gene in neither is not used.
"""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from genelore.disease.logistic import Contrast
from genelore.disease.resemblance import example_weights

# How much each member counts before the known genes say otherwise.
PRIOR_SHARE = {
    "known genes": 1.0,
    "any disease": 0.5,
    "similar diseases": 0.5,
    "kind of disease": 0.5,
    "known partners": 0.15,
    "like the known genes": 1.0,
    "like genes of similar diseases": 1.0,
}


def member_contrasts(
    known: np.ndarray, others: np.ndarray, negative: np.ndarray, profiles: sparse.csr_array | None
) -> dict[str, Contrast]:
    """By member. Without `phenotype_profiles` of other diseases, only the known genes teach."""
    contrasts = {"known genes": known_genes_contrast(known, others, negative)}
    if profiles is None:
        return contrasts
    has_disease, likeness = _disease_likeness(known, others, profiles)
    very_alike = np.maximum(likeness - 1, 0) * ~negative
    more_alike, less_alike = np.maximum(likeness, 0), np.maximum(-likeness, 0)
    return contrasts | {
        "any disease": any_disease_contrast(known, others, has_disease),
        "similar diseases": Contrast.between(very_alike, _background(known, others, negative), 2e-3),
        "kind of disease": Contrast.between(more_alike, less_alike, 1e-3, positive_share=0.5),
    }


def member_examples(
    known: np.ndarray, others: np.ndarray, negative: np.ndarray, profiles: sparse.csr_array | None
) -> dict[str, np.ndarray]:
    """By member of a ranking by resemblance, each gene's weight as an example."""
    examples = {"like the known genes": known}
    if profiles is not None:
        _, likeness = _disease_likeness(known, others, profiles)
        examples["like genes of similar diseases"] = example_weights(likeness) * (others & ~negative)
    return examples


def known_genes_contrast(known: np.ndarray, others: np.ndarray, negative: np.ndarray) -> Contrast:
    """The known genes against all others. Many known genes need less of a penalty."""
    return Contrast.between(known, _background(known, others, negative), min(2e-3, 1.2 / known.sum()))


def any_disease_contrast(known: np.ndarray, others: np.ndarray, has_disease: np.ndarray) -> Contrast:
    """Genes with any disease against genes with none. A known gene counts like any other disease gene."""
    return Contrast.between((known > 0) | (others & has_disease), others & ~has_disease, 3e-4)


def phenotype_profiles(traits: sparse.csr_array) -> sparse.csr_array:
    """Each gene's disease traits as a unit vector in which rare traits count for more."""
    traits = sparse.csr_array(traits, dtype=np.float32)
    disease_genes = (traits.sum(axis=1) > 0).sum()
    rarity = np.log((disease_genes + 1) / np.maximum(traits.sum(axis=0), 1))
    return sparse.csr_array(normalize(traits * rarity))


def _background(known: np.ndarray, others: np.ndarray, negative: np.ndarray) -> np.ndarray:
    """The other genes' weights. A known negative weighs as much as a known gene, until such genes make half."""
    boost = others.sum() / max(known.sum(), (negative & others).sum())
    return others * (1 + boost * negative)


def _disease_likeness(
    known: np.ndarray, others: np.ndarray, profiles: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """Whether a gene has a disease; and, as a z-score, how much its diseases resemble the known genes'."""
    has_disease = (np.diff(profiles.indptr) > 0) & (others | (known > 0))
    known = known * has_disease
    if not known.any():
        return has_disease, np.zeros(len(known))
    typical_of_known = profiles.T @ (known / known.sum() - has_disease / has_disease.sum())
    likeness = profiles @ typical_of_known
    mean, spread = likeness[has_disease].mean(), max(likeness[has_disease].std(), 1e-6)
    return has_disease, has_disease * (likeness - mean) / spread
