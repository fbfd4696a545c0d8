"""How much each link counts in a method's scores.

Kernel regression, forests and votes all score a gene by a weighted sum of the training genes' labels. So the
scores that a method gave are fitted as

    score(gene, term) - prior(term) = sum over the gene's links of weight(link) * (has(linked, term) - prior(term))

where a link's weight is a rising function of its closeness, one function for each kind of link. A source that
the method makes little use of gets little weight. The gene's own labels play no part.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import nnls

from genelore.function.reasons.neighbours import Neighbours
from genelore.matrices import rows_of_cells

PENALTY = 1e-4


def link_weights(
    neighbours: Sequence[Neighbours],
    labels: sparse.csr_array,
    prior: np.ndarray,
    sample: np.ndarray,
    scores: np.ndarray,
) -> list[np.ndarray]:
    """For each kind, genes by neighbours. `labels` are the linked genes', and `scores` the `sample` genes'."""
    shapes = [np.array(list(_weight_shapes(each.closeness))) for each in neighbours]
    labels = labels.astype(np.float32)
    votes = np.array(
        [
            _centred_votes(shape[sample], each.linked[sample], labels, prior).ravel()
            for each, of_kind in zip(neighbours, shapes, strict=True)
            for shape in of_kind
        ]
    )
    amounts = _non_negative_fit(votes, (scores - prior).astype(np.float32).ravel())
    by_kind = amounts.reshape(len(neighbours), -1).astype(np.float32)
    return [np.tensordot(*pair, axes=1) for pair in zip(by_kind, shapes, strict=True)]


def _weight_shapes(closeness: np.ndarray) -> Iterator[np.ndarray]:
    """Flat and steep ways to share a vote among a gene's neighbours, for any gene and for one with close ones."""
    best = closeness.max(axis=1, keepdims=True)
    relative = closeness / np.where(best > 0, best, 1)
    ranked = np.sort(best[best > 0])
    confidence = (np.searchsorted(ranked, best, side="right") / max(len(ranked), 1)).astype(np.float32)
    for steepness in (2, 8):
        steep = relative**steepness
        shares = steep / np.maximum(steep.sum(axis=1, keepdims=True), 1)
        yield from (shares, shares * confidence, shares * confidence**4)
    yield relative**2 * confidence


def _centred_votes(
    weights: np.ndarray, linked: np.ndarray, labels: sparse.csr_array, prior: np.ndarray
) -> np.ndarray:
    votes = (rows_of_cells(linked, weights, labels.shape[0]) @ labels).toarray()
    return votes - np.outer(weights.sum(axis=1), prior.astype(np.float32))


def _non_negative_fit(columns: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Least squares through the normal equations, which are tiny. Each of `columns` is a row."""
    products = (columns @ columns.T).astype(float)
    products += np.diag(PENALTY * products.diagonal() + 1e-6)
    root = np.linalg.cholesky(products)
    return nnls(root.T, np.linalg.solve(root, columns @ target))[0]
