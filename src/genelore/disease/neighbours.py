"""Which known genes a gene resembles, by the cosine of their evidence, and the groups that known genes form."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from genelore.chunks import chunks
from genelore.disease.design import Design
from genelore.disease.design_matrix import DesignMatrix

NEAREST = 3
GENES_AT_ONCE = 8192
MOST_GROUPS = 20
COMMONEST_NAME = 0.1  # A term of more of the genome says nothing of a group.


def nearest_known(matrix: DesignMatrix, known: DesignMatrix, names: np.ndarray) -> list[str]:
    """For each gene, the names of the known genes that are closest to it."""
    nearest = np.empty((len(matrix), min(NEAREST, len(known))), int)
    for genes in chunks(len(matrix), GENES_AT_ONCE):
        closeness = matrix[genes].products(known) / _lengths(known)
        for place in range(nearest.shape[1]):
            nearest[genes, place] = closeness.argmax(axis=1)
            closeness[np.arange(len(closeness)), nearest[genes, place]] = -np.inf
    return ["; ".join(genes) for genes in names[nearest].tolist()]


def known_groups(design: Design, known: np.ndarray) -> pd.DataFrame:
    """`group typicality` by the position of each known gene. Ward's clustering makes √n groups of n genes."""
    positions = np.flatnonzero(known)
    matrix = design.all_genes[positions]
    cosines = matrix.products(matrix) / np.outer(_lengths(matrix), _lengths(matrix))
    numbers = np.zeros(len(matrix), int)
    if len(matrix) > 1:
        distances = squareform(np.sqrt(np.maximum(2 - 2 * cosines, 0)), checks=False)
        numbers = cut_tree(linkage(distances, "ward"), min(round(len(matrix) ** 0.5), MOST_GROUPS))[:, 0]
    is_member = numbers[:, None] == np.unique(numbers)
    typicality = (cosines @ is_member / is_member.sum(axis=0))[is_member]
    most_typical = positions[(typicality[:, None] * is_member).argmax(axis=0)]
    names = _names(design, matrix, is_member, "like " + design.evidence.genes[most_typical])
    return pd.DataFrame({"group": names[numbers], "typicality": typicality}, positions)


def _names(design: Design, known: DesignMatrix, is_member: np.ndarray, fallbacks: np.ndarray) -> np.ndarray:
    """For each group, the term or domain that at least half of its genes have, and fewest other genes."""
    columns = design.sparse_columns
    holders = design.all_genes.holders()
    shares = known.sparse.sign().T @ is_member / is_member.sum(axis=0)
    can_name = (columns["kind"] != "network").to_numpy() & (holders <= COMMONEST_NAME * len(design.all_genes))
    rarity = np.log(len(design.all_genes) / holders.clip(min=1)) * can_name
    merits, names = np.where(shares >= 0.5, shares * rarity[:, None], 0), fallbacks.copy()
    # The best fit is named first, and no name is given twice.
    while merits.any():
        column, group = np.unravel_index(merits.argmax(), merits.shape)
        names[group] = columns["name"].iloc[column]
        merits[(columns["name"] == names[group]).to_numpy()] = merits[:, group] = 0
    return names


def _lengths(matrix: DesignMatrix) -> np.ndarray:
    return np.sqrt(np.maximum(matrix.squared_lengths(), 1e-18))
