"""Matching what a learner is given by name: X's columns to those of training, and y's rows to X's genes."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence, Kind, as_evidence

NAMES_SHOWN = 5


class EvidenceEstimator(BaseEstimator):
    """An estimator whose X is an `Evidence`, a data frame, an array or a sparse matrix.

    Attributes
    ----------
    blocks_in_ : dict
        The kind and the columns of each block seen in `fit`.
    n_features_in_ : int
        The number of columns seen in `fit`, unless X was an `Evidence`.
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Their names, if X was a data frame.
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def _evidence_to_fit(self, X: Any) -> Evidence:
        """X as evidence. Its columns are remembered."""
        evidence = self._checked(X, min_genes=1)
        self.blocks_in_ = block_layout(evidence)
        for stale in ("n_features_in_", "feature_names_in_"):
            if hasattr(self, stale):
                delattr(self, stale)
        if not isinstance(X, Evidence):
            self.n_features_in_ = len(evidence.blocks["features"].columns)
        if isinstance(X, pd.DataFrame):
            self.feature_names_in_ = evidence.blocks["features"].columns
        return evidence

    def _evidence_to_score(self, X: Any) -> Evidence:
        """X as evidence with the blocks and columns of `fit`, in their order. Further ones are dropped."""
        check_is_fitted(self)
        evidence = self._checked(X, min_genes=0)
        both_named = isinstance(X, pd.DataFrame) and hasattr(self, "feature_names_in_")
        if hasattr(self, "n_features_in_") and not isinstance(X, Evidence) and not both_named:
            evidence = self._named_by_position(evidence)
        blocks = {
            name: _aligned_block(name, evidence.blocks.get(name), layout["kind"], layout["columns"])
            for name, layout in self.blocks_in_.items()
        }
        return replace(evidence, blocks=blocks)

    def _checked(self, X: Any, min_genes: int) -> Evidence:
        if isinstance(X, Evidence):
            return X
        values = check_array(
            X,
            accept_sparse="csr",
            dtype=np.float32,
            ensure_all_finite="allow-nan",
            ensure_min_samples=min_genes,
            estimator=self,
            input_name="X",
        )
        return as_evidence(X if isinstance(X, pd.DataFrame) else values)

    def _named_by_position(self, evidence: Evidence) -> Evidence:
        block = evidence.blocks["features"]
        if len(block.columns) != self.n_features_in_:
            raise InputError(
                f"X has {len(block.columns)} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        columns = self.blocks_in_["features"]["columns"]
        return replace(evidence, blocks={"features": replace(block, columns=columns)})


def block_layout(evidence: Evidence) -> dict[str, dict[str, Any]]:
    return {name: {"kind": block.kind, "columns": block.columns} for name, block in evidence.blocks.items()}


def gene_index(X: Any) -> pd.Index | None:
    """The names of X's rows, if it has any."""
    if isinstance(X, Evidence):
        return pd.Index(X.genes[X.rows])
    return X.index if isinstance(X, pd.DataFrame) else None


def in_gene_order(values: Any, X: Any, name: str = "y") -> Any:
    """A series or data frame with its rows in the order of X's genes. Anything else is returned as it is."""
    genes = gene_index(X)
    if genes is None or not isinstance(values, pd.Series | pd.DataFrame) or len(values) != len(genes):
        return values
    return values.iloc[order_by_name(values.index, genes, f"the rows of {name}", "the genes of X")]


def row_per_gene(values: Any, X: Any, genes: int, name: str) -> Any:
    """An argument of `fit`, in the order of X's genes, as an array unless it is sparse."""
    values = in_gene_order(values, X, name)
    values = values if sparse.issparse(values) else np.asarray(values)
    if values.shape[:1] != (genes,):
        raise InputError(f"`{name}` needs a row for each of {genes} genes, and has shape {values.shape}")
    return values


def order_by_name(given: pd.Index, wanted: pd.Index, given_is: str, wanted_is: str) -> np.ndarray:
    """The place in `given` of each name in `wanted`, which is as long. Mere row numbers match by position."""
    places = positions(wanted.astype(str).to_numpy(object), given.astype(str).to_numpy(object))
    by_position, found = np.arange(len(wanted)), places >= 0
    if np.array_equal(places, by_position):
        return places
    numbered = any(_counts_from_zero(index) for index in (given, wanted))
    if found.all() and not numbered:
        return places
    if found.all():
        # One side may have been renumbered after both were shuffled, so neither reading is safe.
        problem = f"{given_is} are numbered in another order than {wanted_is}"
    elif numbered or (not found.any() and any(map(pd.api.types.is_integer_dtype, (given, wanted)))):
        return by_position
    else:
        problem = f"{given_is} lack {_some(wanted[~found])} among {wanted_is}"
    raise InputError(f"{problem}. Give both the same names, or pass an array to match them by position.")


def positions(names: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Where each name stands, or -1. Repeated names pair up in order."""
    if names is among or np.array_equal(names, among):
        return np.arange(len(names))
    return _with_repeat_numbers(among).get_indexer(_with_repeat_numbers(names))


def _with_repeat_numbers(names: np.ndarray) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([names, pd.Series(names).groupby(names).cumcount()])


def column_mover(given: np.ndarray, known: np.ndarray, weights: np.ndarray | None = None) -> sparse.csr_array:
    """The matrix that moves the given columns to the known ones of the same name, and weighs them."""
    weights = np.ones(len(known), np.float32) if weights is None else weights
    places = positions(given, known).astype(np.int32)
    found = np.flatnonzero(places >= 0).astype(np.int32)
    return sparse.csr_array((weights[places[found]], (found, places[found])), shape=(len(given), len(known)))


def _aligned_block(name: str, block: Block | None, kind: Kind, columns: np.ndarray) -> Block:
    if block is None or block.kind != kind:
        raise InputError(f"the model was trained with the {kind} {name!r}. Give these features too.")
    if block.columns is columns or np.array_equal(block.columns, columns):
        return block
    if sparse.issparse(block.values):  # a domain without a column is one that no gene has
        mover = column_mover(block.columns, columns, np.ones(len(columns), block.values.dtype))
        return replace(block, values=block.values @ mover, columns=columns)
    places = positions(columns, block.columns)
    if (places < 0).any():
        raise InputError(f"the features {name!r} lack columns of the model: {_some(columns[places < 0])}")
    return replace(block, values=block.values[:, places], columns=columns)


def _counts_from_zero(index: pd.Index) -> bool:
    return index.astype(str).equals(pd.RangeIndex(len(index)).astype(str))


def _some(names: Any) -> str:
    return ", ".join(map(str, names[:NAMES_SHOWN]))
