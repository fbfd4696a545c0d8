import numpy as np
import pytest
from scipy import sparse

from genelore.matrices import largest_cells, rows_of_cells


@pytest.mark.parametrize("count", [2, 300])
@pytest.mark.parametrize("density", [0, 0.02, 0.5])
def test_the_largest_cells_are_those_that_sorting_finds(density, count):
    matrix = sparse.random_array((30, 200), density=density, format="csr", dtype=np.float32, rng=0)
    dense = matrix.toarray()
    expected = dense * (np.argsort(np.argsort(-dense)) < count)
    for each in (matrix, dense):
        assert (rows_of_cells(*largest_cells(each, count), 200).toarray() == expected).all()
