"""A disease study's labels and folds, and the training sets that every method gets from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from genelore.disease.draws import LEAST_KNOWN, UnlabeledPool, balanced_draw, draw_pool, training_draw
from genelore.seeds import derive_seed
from genelore.storage import load_arrays, save_arrays

HELD_OUT, CANDIDATES = "held_out", "candidates"
CANDIDATE_FOLDS = 3
LEAST_SAMPLES = 10


@dataclass(frozen=True)
class Training:
    """One model: the genes that it learns from, and those that it scores."""

    fold: int
    draw: int
    rows: np.ndarray
    scored: np.ndarray
    seed: int


@dataclass(frozen=True)
class DiseaseData:
    """Each array has a row per gene. Every gene has a fold, the unlabeled too."""

    labels: np.ndarray
    """1 known, 0 unlabeled, -1 known negative."""
    fold: np.ndarray
    well_annotated: np.ndarray
    annotation_count: np.ndarray
    draws: int
    seed: int
    traits: sparse.csr_array | None = None
    """What is known of each gene's diseases, for methods that borrow from them."""
    gene_list: np.ndarray | None = None
    """Which of `gene_lists.LIST_TITLES` a gene is on, if the study knows of other diseases."""
    already_linked: np.ndarray | None = None
    """As text, a gene's links to the phenotype that were left out of the known ones."""
    found_later: np.ndarray | None = None
    """In a time split: the genes that the later release ties to the phenotype, and the earlier in no way."""

    @property
    def known(self) -> np.ndarray:
        return self.labels > 0

    @property
    def has_few_known(self) -> bool:
        return bool(self.known.sum() < LEAST_KNOWN)

    @property
    def is_time_split(self) -> bool:
        return self.found_later is not None

    @property
    def sought(self) -> np.ndarray:
        """The genes that a test looks for."""
        return self.known if self.found_later is None else self.found_later

    def trainings(self, stage: str, balanced: bool, unlabeled: UnlabeledPool = "all") -> Iterator[Training]:
        """`HELD_OUT` scores each fold from the others. `CANDIDATES` learns from all the known genes, and
        scores the unlabeled genes in turns. Either way no model scores a gene that it learnt from.
        """
        folds = self.fold if stage == HELD_OUT else np.where(self.known, -1, self.fold % CANDIDATE_FOLDS)
        pool = draw_pool(self.known, self.well_annotated, unlabeled)
        for fold in np.unique(folds[folds >= 0]).tolist():
            if not self.known[folds != fold].any():  # A lone known gene cannot be held out.
                continue
            for draw in range(self.draws if balanced else 1):
                seed, rows = derive_seed(self.seed, stage, fold, draw), np.flatnonzero(folds != fold)
                if balanced:
                    rows = training_draw(self.known, folds != fold, pool, seed)
                yield Training(fold, draw, rows, np.flatnonzero(folds == fold), seed)

    def test_samples(self, among: np.ndarray) -> np.ndarray:
        """Samples by genes: the known genes of `among`, and in each fold as many unlabeled ones."""
        samples = np.zeros((max(self.draws, LEAST_SAMPLES), len(among)), dtype=bool)
        for number, sample in enumerate(samples):
            for fold in np.unique(self.fold):
                seed = derive_seed(self.seed, "test", fold, number)
                sample[balanced_draw(self.known, among & (self.fold == fold), seed)] = True
        return samples

    def save(self, path: Path | str) -> None:
        save_arrays(vars(self), path)

    @classmethod
    def load(cls, path: Path | str) -> "DiseaseData":
        return cls(**load_arrays(path))
