"""The last correction of the scores, by kind of gene and rarity of term.

High scores are few, so they weigh little in what the stack minimises, and they are the ones that users read.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from genelore.evaluation.calibration import CONFIDENT, RARE

KNOTS = logit([CONFIDENT, 0.3, 0.6])
SLOPES = 2 * 2 * len(KNOTS)
PENALTY = 5
LEAST_CHANGE = -0.9  # every stretch still rises, so the order of a term's like genes never turns
STEEPNESS = 8  # of the step from rare terms to common ones


@dataclass
class Recalibration:
    """Bends the log-odds at KNOTS: for genes with and without a paralog, and for rare and common terms.

    `slopes` are added to the slope of 1 on the stretch above each knot.
    """

    slopes: np.ndarray = field(default_factory=lambda: np.zeros(SLOPES))

    @classmethod
    def fit(cls, scores: np.ndarray, labels: np.ndarray, has_paralog: np.ndarray, prior: np.ndarray) -> Self:
        """A penalised logistic regression. The scores must come from a stack that did not learn these genes."""
        cells, log_odds, bends = _bends(scores, has_paralog, prior)
        truth = labels[cells].astype(float)

        def loss_and_gradient(slopes: np.ndarray) -> tuple[float, np.ndarray]:
            bent = log_odds + bends @ slopes
            odds = np.exp(bent.clip(max=50))
            loss = np.log1p(odds).sum() - truth @ bent + PENALTY * slopes @ slopes
            return loss, (odds / (1 + odds) - truth) @ bends + 2 * PENALTY * slopes

        bounds = [(LEAST_CHANGE, None)] * SLOPES
        return cls(minimize(loss_and_gradient, np.zeros(SLOPES), jac=True, bounds=bounds).x)

    def corrected(self, scores: np.ndarray, has_paralog: np.ndarray, prior: np.ndarray) -> np.ndarray:
        cells, log_odds, bends = _bends(scores, has_paralog, prior)
        scores = scores.copy()
        scores[cells] = expit(log_odds + bends @ self.slopes)
        return scores


def _bends(
    scores: np.ndarray, has_paralog: np.ndarray, prior: np.ndarray
) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray, np.ndarray]:
    """The cells above the first knot, their log-odds, and a column for each slope."""
    genes, terms = np.nonzero(scores > CONFIDENT)
    log_odds = logit(np.minimum(scores[genes, terms].astype(float), 1 - 1e-6))
    rarity = 1 / (1 + (prior[terms] / RARE) ** STEEPNESS)
    stretches = np.clip(log_odds[:, None] - KNOTS, 0, np.diff(KNOTS, append=np.inf)).T
    kinds = product(stretches, (rarity, 1 - rarity), (has_paralog[genes], ~has_paralog[genes]))
    bends = [stretch * of_term * of_gene for stretch, of_term, of_gene in kinds]
    return (genes, terms), log_odds, np.column_stack(bends)
