import numpy as np
import pytest
from scipy import sparse

from genelore.matrices import largest_cells, rows_of_cells, strongest_links, without_weak_links


@pytest.mark.parametrize("count", [2, 300])
@pytest.mark.parametrize("density", [0, 0.02, 0.5])
def test_the_largest_cells_are_those_that_sorting_finds(density, count):
    matrix = sparse.random_array((30, 200), density=density, format="csr", dtype=np.float32, rng=0)
    dense = matrix.toarray()
    expected = dense * (np.argsort(np.argsort(-dense)) < count)
    for each in (matrix, dense):
        assert (rows_of_cells(*largest_cells(each, count), 200).toarray() == expected).all()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_strongest_links_are_sorted_and_ties_go_to_the_first(form):
    columns, values = strongest_links(form(np.array([[1.0, 3, 2, 3, 3], [0, 0, 0, 5, 0]])), 2)
    assert values.tolist() == [[3, 3], [5, 0]] and columns.tolist() == [[1, 3], [3, 0]]


def test_weak_links_go_and_ties_stay():
    links = sparse.csr_array([[1.0, 4, 2, 3], [0, 1, 0, 0], [2, 5, 2, 1]])
    assert without_weak_links(links, 2).toarray().tolist() == [[0, 4, 0, 3], [0, 1, 0, 0], [2, 5, 2, 0]]
