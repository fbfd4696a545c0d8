"""The PUDI paper's balanced samples: well annotated known genes, and as many unlabeled genes."""

from typing import Literal

import numpy as np

from genelore.features.evidence import Evidence

LEAST_KNOWN = 3

# The genes that U is drawn from. The paper takes all, so that P is better annotated than U by construction.
UnlabeledPool = Literal["all", "well_annotated"]


def well_annotated(evidence: Evidence) -> np.ndarray:
    """Genes that lack at most one of the groups of evidence: the three GO aspects, domains and network."""
    groups = [block.present for block in evidence.of_kind("terms").values()]
    for kind in ("domains", "network"):
        if blocks := evidence.of_kind(kind):
            groups.append(np.any([block.present for block in blocks.values()], axis=0))
    return sum(groups, np.zeros(len(evidence.genes))) >= len(groups) - 1


def draw_pool(known: np.ndarray, is_well_annotated: np.ndarray, unlabeled: UnlabeledPool) -> np.ndarray:
    """The genes that a balanced sample may hold (Yang et al. 2012, section 3.1.2)."""
    return is_well_annotated | ~known if unlabeled == "all" else is_well_annotated


def balanced_draw(known: np.ndarray, among: np.ndarray, seed: int) -> np.ndarray:
    """Positions of equally many known and other genes, all in `among`, with all of the rarer kind."""
    sides = [np.flatnonzero(known & among), np.flatnonzero(~known & among)]
    size = min(len(side) for side in sides)
    random = np.random.default_rng(seed)
    drawn = [random.choice(side, size, replace=False) for side in sides]
    return np.sort(np.concatenate(drawn))


def training_draw(known: np.ndarray, training: np.ndarray, pool: np.ndarray, seed: int) -> np.ndarray:
    """A balanced draw of the training genes in `pool`, or of all of them where those are too few."""
    drawn = balanced_draw(known, training & pool, seed)
    return drawn if len(drawn) >= 2 * LEAST_KNOWN else balanced_draw(known, training, seed)
