import numpy as np
import pytest
from made_up_function import random_hierarchy
from scipy.sparse.csgraph import shortest_path

from genelore.errors import InputError
from genelore.ontology.hierarchy import Hierarchy


@pytest.mark.parametrize("seed", range(10))
def test_closure_cap_and_lift_agree_with_graph_search(seed):
    rng = np.random.default_rng(seed)
    hierarchy = random_hierarchy(rng, 25)
    above = np.isfinite(shortest_path(hierarchy.parents.toarray()))
    scores = rng.random((7, 25))
    assert (hierarchy.ancestors.toarray() == above).all()
    assert (hierarchy.cap(scores) == np.column_stack([scores[:, row].min(axis=1) for row in above])).all()
    assert (hierarchy.lift(scores) == np.column_stack([scores[:, row].max(axis=1) for row in above.T])).all()


def test_a_cycle_is_named_without_the_terms_around_it():
    with pytest.raises(InputError, match=r"cycle through b, c\."):
        Hierarchy.from_edges("abcd", ["ba", "cb", "bc", "dc"])
