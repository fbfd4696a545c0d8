"""Baselines on the ensemble's own evidence: what simpler uses of the same columns achieve."""

from typing import Literal

import numpy as np

from genelore.disease.base import KNOWN, NEGATIVE, DiseaseLearner, inner_test_sets
from genelore.disease.design import AMOUNT_OF_EVIDENCE, TABLES_COMBINED, design_of
from genelore.disease.design_matrix import DesignMatrix
from genelore.disease.linear import LinearLearner, held_out_scores, standardised, training_sets
from genelore.disease.logistic import Contrast, fit_logistics
from genelore.disease.members import any_disease_contrast, known_genes_contrast
from genelore.errors import InputError
from genelore.evaluation.ranking import auroc
from genelore.features.evidence import Evidence
from genelore.ontology.hierarchy import Hierarchy


class Logistic(LinearLearner):
    """One logistic regression of the known genes against all others: the ensemble's first member alone.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        GO, which lets a gene's terms count for their ancestors.
    random_state : int
        Seeds the inner folds that set the threshold.
    """

    def __init__(self, hierarchy: Hierarchy | None = None, random_state: int = 0) -> None:
        self.hierarchy = hierarchy
        self.random_state = random_state

    def _fit_weights(self, matrix: DesignMatrix, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        known, test_sets = labels == KNOWN, inner_test_sets(labels, self.random_state)
        contrasts = [
            self._contrast(known & genes, ~known & genes) for genes in training_sets(len(labels), test_sets)
        ]
        weights, _ = standardised(matrix, fit_logistics(self.design_, matrix, contrasts))
        return weights[:, 0], held_out_scores(matrix, weights, test_sets)

    def _contrast(self, known: np.ndarray, others: np.ndarray) -> Contrast:
        return known_genes_contrast(known, others, self.labels_ == NEGATIVE)


class AnyDisease(Logistic):
    """One logistic regression of genes with any disease against genes with none, blind to the phenotype.

    The disease genes are those with `traits` in `fit`, and the known genes, which count like any of them.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        GO, which lets a gene's terms count for their ancestors.
    random_state : int
        Seeds the inner folds that set the threshold.
    """

    def _contrast(self, known: np.ndarray, others: np.ndarray) -> Contrast:
        has_disease = known if self.traits_ is None else self.traits_.sum(axis=1) > 0
        return any_disease_contrast(known, others, has_disease)


class BestColumn(DiseaseLearner):
    """The one number, taken high or low, with the best AUROC on the training genes. Scores are its percentiles.

    It is chosen among the columns of tables and embeddings as the ensemble sees them. Without any, it is
    chosen among the counts of a gene's terms, domains and partners.

    Parameters
    ----------
    hierarchy : Hierarchy, optional
        GO, as the ensemble gets it, so that the two share their columns.
    column : str, optional
        The name of the column to use, in place of the best.
    direction : {1, -1}, optional
        Whether high or low values come first, in place of the better of the two.

    Attributes
    ----------
    column_ : str
        The source and name of the column.
    direction_ : int
        1 if high values come first, and -1 if low ones do.
    """

    def __init__(
        self,
        hierarchy: Hierarchy | None = None,
        column: str | None = None,
        direction: Literal[1, -1] | None = None,
    ) -> None:
        self.hierarchy = hierarchy
        self.column = column
        self.direction = direction

    def settings(self) -> dict[str, float]:
        return {f"direction of {self.column_}": self.direction_}

    def _fit(self, evidence: Evidence, labels: np.ndarray) -> None:
        self.design_, known = design_of(evidence, self.hierarchy), labels == KNOWN
        numbers, offered = self.design_.dense_matrix(evidence), self._offered_columns()
        leads = np.array([auroc(known, numbers[:, place]) - 0.5 for place in offered])
        directions = np.full(len(leads), self.direction) if self.direction else np.where(leads >= 0, 1, -1)
        best = np.argmax(directions * leads)
        self.place_, self.direction_ = offered[best], int(directions[best])
        self.column_ = "{source}: {name}".format(**self.design_.dense_columns.iloc[self.place_])
        # Percentiles among all genes compare between folds, even if those choose different columns.
        self.all_values_ = np.sort(self.direction_ * self.design_.all_genes.dense[:, self.place_])
        self._calibrate(self._score(evidence), known)

    def _score(self, evidence: Evidence) -> np.ndarray:
        values = self.direction_ * self.design_.dense_matrix(evidence)[:, self.place_]
        return 100 * np.searchsorted(self.all_values_, values, "right") / len(self.all_values_)

    def _offered_columns(self) -> np.ndarray:
        columns = self.design_.dense_columns
        if self.column is None:
            measured = ~columns["source"].isin([AMOUNT_OF_EVIDENCE, TABLES_COMBINED])
            return np.flatnonzero(measured if measured.any() else columns["source"] == AMOUNT_OF_EVIDENCE)
        named = np.flatnonzero(columns["name"] == self.column)
        if not len(named):
            some = ", ".join(columns["name"][:5])
            raise InputError(
                f"best_column: no table has a column '{self.column}' that varies. There are {some}."
            )
        return named
