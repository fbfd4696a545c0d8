"""The ensemble as a learner: one model for each aspect, over sources that all aspects share."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from operator import methodcaller

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.evaluation.calibration import CONFIDENT
from genelore.evaluation.hierarchical import best_threshold
from genelore.features.evidence import Evidence
from genelore.function.base import FunctionLearner, Labels
from genelore.function.ensemble.aspect import AspectModel
from genelore.function.ensemble.encoders import ENCODERS, Views, select
from genelore.function.ensemble.members import GENES_AT_ONCE, TrainingGenes
from genelore.function.threads import thread_pool
from genelore.ontology.hierarchy import Hierarchy
from genelore.seeds import derive_seed

MIN_GROUPS = 3  # with fewer nothing can be held out, and an aspect's terms get their frequency


class Ensemble(FunctionLearner):
    """Kernel ridge regression, neural networks, a forest and neighbours' votes, joined by a calibrated stack.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        The terms, without roots, in the order of y's columns. Without it, terms are unrelated.
    random_state : int, default=0
        Seeds every random choice.
    n_jobs : int, default=1
        Threads; -1 takes all. Scores do not depend on it.

    Attributes
    ----------
    source_weights_ : dict
        Each block's share in what the evidence explains.
    leave_one_out_ : sparse array of shape (n_genes, n_terms)
        For up to 4,000 training genes of each aspect: scores over 0.1, made without the gene's own labels and
        with those of its relatives. A saved model lacks it.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 5))
    >>> Ensemble().fit(X[:80], X[:80, :3] > 0).predict_proba(X[80:]).shape
    (20, 3)
    """

    def __init__(self, hierarchy: Hierarchy | None = None, random_state: int = 0, n_jobs: int = 1) -> None:
        self.hierarchy = hierarchy
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _fit(
        self, evidence: Evidence, labels: Labels, validation: np.ndarray | None, groups: np.ndarray | None
    ) -> None:
        # In random order, the first genes are a fair sample for the steps that need no more than that.
        order = np.random.default_rng(derive_seed(self.random_state, "order")).permutation(len(evidence))
        self.evidence_, self.labels_ = evidence[order], labels[order]
        self.annotated_ = self.annotated_[order]
        self.groups_ = order if groups is None else np.unique(groups, return_inverse=True)[1][order]
        self.models_: dict[str, AspectModel] = {}
        self.leave_one_out_ = sparse.csr_array(labels.shape, dtype=np.float32)
        truths, scores = [np.empty(0, dtype=bool)], [np.empty(0, dtype=np.float32)]
        with thread_pool(self.n_jobs) as pool:
            blocks = evidence.blocks
            encoders = pool.map(lambda block: ENCODERS[block.kind].fit(block, evidence), blocks.values())
            self.sources_ = dict(zip(blocks, encoders, strict=True))
            for aspect, terms, rows, training in self._aspects(pool):
                if training.groups.max(initial=0) + 1 >= MIN_GROUPS:
                    self.models_[aspect], held_out, alone = AspectModel.fit(
                        training, self.hierarchy_.subset(terms), derive_seed(self.random_state, aspect), pool
                    )
                    scores.append(held_out.ravel())
                    truths.append(training.labels[: len(held_out)].toarray().ravel() > 0)
                    genes, columns = np.nonzero((held_out > CONFIDENT) & alone[:, None])
                    cells = order[rows[genes]], terms[columns]
                    self.leave_one_out_ += sparse.csr_array((held_out[genes, columns], cells), labels.shape)
        self.threshold_ = best_threshold(np.concatenate(truths), np.concatenate(scores))
        gains = {name: sum(model.gains[name] for model in self.models_.values()) for name in self.sources_}
        self.source_weights_ = {
            name: float(gain / (sum(gains.values()) or 1)) for name, gain in gains.items()
        }

    def _score(self, evidence: Evidence) -> np.ndarray:
        scores = np.empty((len(evidence), len(self.hierarchy_)), dtype=np.float32)
        if not len(evidence):
            return scores
        with thread_pool(self.n_jobs) as pool:
            views, parts = self._views(evidence, pool), chunks(len(evidence), GENES_AT_ONCE)
            for aspect, terms, _, training in self._aspects(pool):
                members = self.models_[aspect].members if aspect in self.models_ else []
                list(pool.map(methodcaller("rebuild", training), members))
                score = partial(self._score_aspect, aspect, self.hierarchy_.subset(terms), training, views)
                for rows, part in zip(parts, pool.map(score, parts), strict=True):
                    scores[rows, terms] = part
        return scores

    def _score_aspect(
        self, aspect: str, terms: Hierarchy, training: TrainingGenes, views: Views, rows: slice
    ) -> np.ndarray:
        if model := self.models_.get(aspect):
            return model.scores(select(views, rows), training, terms)
        return training.labels.sum(axis=0) / max(len(training), 1)

    def _views(self, evidence: Evidence, pool: Executor) -> Views:
        views = pool.map(
            lambda name: self.sources_[name].view(evidence.blocks[name], evidence), self.sources_
        )
        return dict(zip(self.sources_, views, strict=True))

    def _aspects(self, pool: Executor) -> Iterator[tuple[str, np.ndarray, np.ndarray, TrainingGenes]]:
        """Each aspect, its terms, and the genes annotated in it: their rows, and themselves."""
        for place, (aspect, terms) in enumerate(self.hierarchy_.aspect_columns().items()):
            labels = self.labels_[:, terms].astype(np.float32)
            rows = np.flatnonzero(self.annotated_[:, place])
            groups = np.unique(self.groups_[rows], return_inverse=True)[1]
            views = self._views(self.evidence_[rows], pool)
            yield aspect, terms, rows, TrainingGenes(views, labels[rows], groups)
