import numpy as np
import pytest
from made_up_function import obeys, random_hierarchy

from genelore.function.corrections import node_interaction, tpr_dag
from genelore.function.per_term import TopDown
from genelore.ontology.hierarchy import Hierarchy

DIAMOND = Hierarchy.from_edges("abcd", ["ba", "ca", "db", "dc"])


def test_node_interaction_worked_example():
    # First gene:  a: par .9, child 1 - .1*.2*.7 = .986 -> .986     b: par .72, child 1 - .2*.4 = .92 -> .92
    #              c: par .27, child 1 - .7*.4 = .72, .73 >= .72 -> .27     d: par .144, child .6 -> .144
    # Second gene: a: par .1, child 1 - .9*.8*.9 = .352 -> .1     b: par .02, child .92, .98 >= .92 -> .02
    #              c: par .01 -> .01     d: par .018, child .9 -> .018, capped by c to .01
    preliminary = np.array([[0.9, 0.8, 0.3, 0.6], [0.1, 0.2, 0.1, 0.9]])
    expected = [[0.986, 0.92, 0.27, 0.144], [0.1, 0.02, 0.01, 0.01]]
    np.testing.assert_allclose(node_interaction(DIAMOND, preliminary), expected)


def test_tpr_dag_worked_example():
    # Up: d .9; b (.3 + .9)/2 = .6; c (.05 + .9)/2 = .475, not positive; a (.8 + .6)/2 = .7. Down: d <= c.
    np.testing.assert_allclose(
        tpr_dag(DIAMOND, np.array([[0.8, 0.3, 0.05, 0.9]])), [[0.7, 0.6, 0.475, 0.475]]
    )


@pytest.mark.parametrize("correct", [node_interaction, tpr_dag, TopDown.correct])
@pytest.mark.parametrize("seed", range(8))
def test_corrected_scores_obey_random_hierarchies(correct, seed):
    rng = np.random.default_rng(seed)
    hierarchy = random_hierarchy(rng, 30)
    preliminary = rng.random((20, 30)).round(1)
    scores = correct(hierarchy, preliminary)
    assert not obeys(hierarchy, preliminary)
    assert obeys(hierarchy, scores) and scores.min() >= 0 and scores.max() <= 1
