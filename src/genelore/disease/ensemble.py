"""The default ranker: a blend of linear models, which is itself linear and so explains each score."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from genelore.disease.base import KNOWN, NEGATIVE, DiseaseLearner, balanced_threshold
from genelore.disease.design import Rows, design_of
from genelore.disease.explanation import nearest_known, reasons
from genelore.disease.logistic import fit_logistics
from genelore.disease.members import PRIOR_SHARE, members, phenotype_profiles
from genelore.evaluation.folds import stratified_folds
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy

INNER_FOLDS = 3
PRIOR_STRENGTH = 30.0  # about as many known genes as it takes to overrule the members' prior shares
RESAMPLES = 10


class Ensemble(DiseaseLearner):
    """Known genes against all others, blended with what the genes of other diseases teach.

    A score is the number of standard deviations above the average gene, not a probability. `hierarchy` is
    GO, and lets a gene's terms count for their ancestors. Without `borrow`, other diseases are ignored.
    `shares_` holds each member's part in the blend.
    """

    def __init__(
        self, hierarchy: Hierarchy | None = None, borrow: bool = True, random_state: int = 0
    ) -> None:
        self.hierarchy = hierarchy
        self.borrow = borrow
        self.random_state = random_state

    def fit(self, X: Any, y: Any, traits: Any = None) -> Self:
        """`traits` marks the phenotypes of each training gene's diseases, genes by traits.

        They are labels, never features: no gene's own diseases are looked at when it is scored.
        """
        has_traits = self.borrow and traits is not None and sparse.csr_array(traits).nnz
        self.profiles_ = phenotype_profiles(traits) if has_traits else None
        return super().fit(X, y)

    def settings(self) -> dict[str, float]:
        return self.shares_.add_prefix("share of ").to_dict()

    def explain(self, evidence: Evidence) -> pd.DataFrame:
        """For each gene, its nearest known genes and what adds most to its score."""
        rows, known = self.design_.rows(evidence), self.training_[self.labels_ == KNOWN]
        nearest = nearest_known(rows, self.design_.rows(known), known.genes[known.rows])
        return reasons(rows, self.weights_, self.design_.columns).assign(nearest_known=nearest)

    def resampled_scores(self, evidence: Evidence) -> np.ndarray:
        """Genes by the scores of models that were fitted again on bootstrap samples of the known genes."""
        known = self.labels_ == KNOWN
        counts = np.random.default_rng(self.random_state).multinomial(
            known.sum(), known / known.sum(), RESAMPLES
        )
        rows = self.design_.rows(self.training_)
        _, weights = self._fit_members(rows, [(count, ~known) for count in counts])
        weights, offsets = _standardised(rows, weights @ self.shares_.to_numpy(np.float32))
        return self.design_.rows(evidence) @ weights + offsets

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self.design_, self.training_, self.labels_ = design_of(evidence, self.hierarchy), evidence, labels
        rows, known = self.design_.rows(evidence), labels == KNOWN
        folds = stratified_folds(labels, INNER_FOLDS, self.random_state)
        parts = [np.ones(len(known), dtype=bool)]
        if min(known.sum(), (~known).sum()) >= INNER_FOLDS:
            parts += [folds != fold for fold in range(INNER_FOLDS)]
        names, weights = self._fit_members(rows, [(known & part, ~known & part) for part in parts])
        scores = np.stack([rows @ weights[:, part] for part in range(len(parts))])
        scores -= scores.mean(axis=1, keepdims=True)
        held_out = scores[folds + 1, np.arange(len(known))] if len(parts) > 1 else scores[0]
        prior = pd.Series(PRIOR_SHARE)[names]
        shares = _blend(held_out, known, prior.to_numpy()) if len(parts) > 1 else prior.to_numpy()
        self.shares_ = pd.Series(shares / shares.sum(), prior.index)
        self.weights_, self.offset_ = _standardised(rows, weights[:, 0] @ shares.astype(np.float32))
        blended = held_out @ shares
        self.threshold_ = balanced_threshold(blended / max(blended.std(), 1e-9), known)

    def _score(self, evidence: Evidence) -> np.ndarray:
        return self.design_.rows(evidence) @ self.weights_ + self.offset_

    def _fit_members(
        self, rows: Rows, samples: list[tuple[np.ndarray, np.ndarray]]
    ) -> tuple[list[str], np.ndarray]:
        """The members' names, and their weights as columns by samples (of known and other genes) by members."""
        asked = [members(*sample, self.labels_ == NEGATIVE, self.profiles_) for sample in samples]
        problems = zip(*(member for questions in asked for member in questions.values()), strict=True)
        towards, against, penalties = (np.array(part, dtype=np.float32).T for part in problems)
        weights = fit_logistics(rows, towards, against, penalties)
        weights = np.dstack([weights.reshape(len(weights), len(samples), -1), self._known_partners(samples)])
        scaled, _ = _standardised(rows, weights.reshape(len(weights), -1))
        return [*asked[0], "known partners"], scaled.reshape(weights.shape)

    def _known_partners(self, samples: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
        """Guilt by association needs no fitting: each known gene, as a partner, has a weight of 1."""
        columns = self.design_.columns
        counts = pd.DataFrame(np.transpose([known for known, _ in samples]), dtype=np.float32)
        by_gene = counts.groupby(self.training_.genes[self.training_.rows]).sum()
        partners = columns["name"].where(columns["kind"] == "network")
        return by_gene.reindex(partners, fill_value=0).to_numpy(np.float32)


def _standardised(rows: Rows, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights and offsets that give scores of mean 0 and spread 1, which compare between folds."""
    scores = rows @ weights
    spread = np.maximum(scores.std(axis=0, dtype=np.float64), 1e-6).astype(np.float32)
    return weights / spread, -scores.mean(axis=0, dtype=np.float64) / spread


def _blend(held_out: np.ndarray, known: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Shares from a balanced logistic regression on held-out scores, drawn to a multiple of `prior`."""
    weight = np.where(known, 1, known.sum() / (~known).sum())
    across_prior = np.eye(len(prior)) - np.outer(prior, prior) / (prior @ prior)

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        shares = parameters[:-1]
        logits = held_out @ shares + parameters[-1]
        errors = weight * (expit(logits) - known)
        pull = PRIOR_STRENGTH * across_prior @ shares + 0.1 * shares
        loss = weight @ (np.logaddexp(0, logits) - known * logits) + shares @ pull / 2
        return loss, np.append(errors @ held_out + pull, errors.sum())

    bounds = [*((0.05 * share, None) for share in prior), (None, None)]
    fitted = minimize(loss_and_gradient, np.append(prior, 0), jac=True, bounds=bounds, tol=1e-12)
    return fitted.x[:-1]
