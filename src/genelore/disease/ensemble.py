"""The default ranker: a blend of linear models, which is itself linear and so explains each score."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from genelore.disease.base import KNOWN, NEGATIVE, inner_test_sets, over_all_genes
from genelore.disease.design_matrix import DesignMatrix
from genelore.disease.draws import LEAST_KNOWN
from genelore.disease.linear import LinearLearner, held_out_scores, standardised, training_sets
from genelore.disease.logistic import Contrast, fit_logistics
from genelore.disease.members import PRIOR_SHARE, member_contrasts, member_examples, phenotype_profiles
from genelore.disease.resemblance import column_scale, resemblance_of
from genelore.features.alignment import gene_index
from genelore.ontology.hierarchy import Hierarchy

PRIOR_STRENGTH = 30.0  # about as many known genes as it takes to overrule the members' prior shares
RESAMPLES = 10

Sample = tuple[np.ndarray, np.ndarray]  # a count of each known gene, and a mask of the other genes


class Ensemble(LinearLearner):
    """Known genes against all others, blended with what the genes of other diseases teach.

    With one or two known genes, it ranks by resemblance to them and to the genes of similar diseases. A score is
    the number of standard deviations above the average gene, not a probability.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        GO, which lets a gene's terms count for their ancestors.
    borrow : bool
        Whether to learn from the `traits` of other diseases that `fit` is given.
    random_state : int
        Seeds the inner folds and the resamples.

    Attributes
    ----------
    shares_ : Series of shape (n_members,)
        Each member's part in the blend.

    Examples
    --------
    >>> X = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 5))).rename("gene{}".format)
    >>> known = X[0] > 1
    >>> Ensemble().fit(X[:200], known[:200]).rank(X[200:]).shape
    (100, 2)
    """

    def __init__(
        self, hierarchy: Hierarchy | None = None, borrow: bool = True, random_state: int = 0
    ) -> None:
        self.hierarchy = hierarchy
        self.borrow = borrow
        self.random_state = random_state

    def settings(self) -> dict[str, float]:
        return self.shares_.add_prefix("share of ").to_dict()

    def resampled_scores(self, X: Any) -> pd.DataFrame:
        """Genes by the scores of 10 models that were fitted again on bootstrap samples of the known genes."""
        scored, training = self._matrix(X), self.design_.matrix(self.training_)
        known, random = self.labels_ == KNOWN, np.random.default_rng(self.random_state)
        counts = random.multinomial(known.sum(), known / known.sum(), RESAMPLES)
        _, weights = self._fit_members(training, [(count, ~known) for count in counts])
        weights, offsets = standardised(training, weights @ self.shares_.to_numpy(np.float32))
        return pd.DataFrame(scored @ weights + offsets, gene_index(X))

    def _fit_weights(self, matrix: DesignMatrix, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        borrows = self.borrow and self.traits_ is not None and self.traits_.nnz
        self.profiles_ = phenotype_profiles(self.traits_) if borrows else None
        known, test_sets = labels == KNOWN, inner_test_sets(labels, self.random_state)
        samples = [(known & genes, ~known & genes) for genes in training_sets(len(labels), test_sets)]
        members, weights = self._fit_members(matrix, samples)
        held_out = held_out_scores(matrix, weights, test_sets)
        prior = np.array([PRIOR_SHARE[member] for member in members])
        shares = blend_shares(held_out, known, prior) if test_sets and not self._resembles() else prior
        self.shares_ = pd.Series(shares / shares.sum(), members)
        return weights[:, 0] @ shares.astype(np.float32), held_out @ shares

    def _fit_members(self, matrix: DesignMatrix, samples: list[Sample]) -> tuple[list[str], np.ndarray]:
        """The members' names, and their standardised weights as columns by samples by members."""
        members, weights = (
            self._resemblances(samples) if self._resembles() else self._logistics(matrix, samples)
        )
        scaled, _ = standardised(matrix, weights.reshape(len(weights), -1))
        return members, scaled.reshape(weights.shape)

    def _resembles(self) -> bool:
        """Whether to rank by resemblance, as one or two known genes are too few for a logistic regression."""
        return bool((self.labels_ == KNOWN).sum() < LEAST_KNOWN)

    def _logistics(self, matrix: DesignMatrix, samples: list[Sample]) -> tuple[list[str], np.ndarray]:
        contrasts: list[Contrast] = []
        for known, others in samples:
            by_member = member_contrasts(known, others, self.labels_ == NEGATIVE, self.profiles_)
            contrasts += by_member.values()
        fitted = fit_logistics(self.design_, matrix, contrasts)
        fitted = fitted.reshape(len(fitted), len(samples), -1)
        return [*by_member, "known partners"], np.dstack([fitted, self._known_partners(samples)])

    def _resemblances(self, samples: list[Sample]) -> tuple[list[str], np.ndarray]:
        examples: list[np.ndarray] = []
        for known, others in samples:
            by_member = member_examples(known, others, self.labels_ == NEGATIVE, self.profiles_)
            examples += by_member.values()
        gene_weights = over_all_genes(self.training_, np.column_stack(examples).astype(np.float32))
        weights = resemblance_of(self.design_).column_weights(gene_weights)
        weights *= column_scale(self.design_.columns)[:, None]
        return list(by_member), weights.reshape(len(weights), len(samples), -1)

    def _known_partners(self, samples: list[Sample]) -> np.ndarray:
        """Guilt by association needs no fitting: each known gene, as a partner, has a weight of 1."""
        columns = self.design_.columns
        counts = np.transpose([known for known, _ in samples]).astype(np.float32)
        is_partner = (columns["kind"] == "network").to_numpy()
        weights = np.zeros((len(columns), len(samples)), np.float32)
        weights[is_partner] = over_all_genes(self.training_, counts)[columns["place"][is_partner]]
        return weights


class ResemblanceEnsemble(Ensemble):
    """Resemblance to the known genes and to the genes of similar diseases in equal shares, however many are known.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        GO, which lets a gene's terms count for their ancestors.
    borrow : bool
        Whether to learn from the `traits` of other diseases that `fit` is given.
    random_state : int
        Seeds the inner folds and the resamples.
    """

    def _resembles(self) -> bool:
        return True


def blend_shares(held_out: np.ndarray, known: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Shares from a balanced logistic regression on held-out scores, drawn to a multiple of `prior`."""
    gene_weight = np.where(known, 1, known.sum() / (~known).sum())
    departure_from_prior = np.eye(len(prior)) - np.outer(prior, prior) / (prior @ prior)

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        shares, intercept = parameters[:-1], parameters[-1]
        logits = held_out @ shares + intercept
        errors = gene_weight * (expit(logits) - known)
        penalty_gradient = PRIOR_STRENGTH * departure_from_prior @ shares + 0.1 * shares
        loss = gene_weight @ (np.logaddexp(0, logits) - known * logits) + shares @ penalty_gradient / 2
        return loss, np.append(errors @ held_out + penalty_gradient, errors.sum())

    share_bounds = [(0.05 * share, None) for share in prior]
    bounds = [*share_bounds, (None, None)]
    fitted = minimize(loss_and_gradient, np.append(prior, 0), jac=True, bounds=bounds, tol=1e-12)
    return fitted.x[:-1]
