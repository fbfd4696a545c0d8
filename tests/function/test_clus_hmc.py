import numpy as np
import pytest
from made_up_function import learnable_study
from scipy import sparse, stats
from sklearn.tree import DecisionTreeRegressor

from genelore.function.clus_hmc import term_weights
from genelore.function.clustering_tree import best_split, grow, predict
from genelore.ontology.hierarchy import Hierarchy


def test_term_weights_worked_example():
    hierarchy = Hierarchy.from_edges("abc", ["ba", "ca", "cb"])
    np.testing.assert_allclose(term_weights(hierarchy), [0.75, 0.5625, 0.75 * (0.75 + 0.5625) / 2])


@pytest.mark.parametrize("seed", range(5))
def test_the_split_is_that_of_a_regression_tree_on_weighted_labels(seed):
    hierarchy, features, labels = learnable_study(seed)
    weights, gene_weights = term_weights(hierarchy), np.random.default_rng(seed).uniform(1, 2, len(labels))
    split = best_split(features, sparse.csr_array(labels), gene_weights, weights, level=1)
    oracle = DecisionTreeRegressor(max_depth=1).fit(features, labels * np.sqrt(weights), gene_weights)
    assert ((features[:, split.feature] <= split.cut) == (oracle.apply(features) == 1)).all()


def test_the_f_test_is_a_one_way_anova():
    values = np.arange(30.0)
    labels = np.random.default_rng(1).random(30) < values / 30
    arguments = values[:, None], sparse.csr_array(labels[:, None]), np.ones(30), np.ones(1)
    split = best_split(*arguments, level=1)
    assert split.p_value == pytest.approx(
        stats.f_oneway(labels[values <= split.cut], labels[values > split.cut]).pvalue
    )
    assert best_split(*arguments, level=split.p_value * 0.99) is None


def test_a_gene_without_the_value_goes_down_both_branches():
    values = np.arange(40.0)[:, None]
    tree = grow(values, sparse.csr_array(values < 10), np.ones(1), 0.05)
    np.testing.assert_allclose(predict(tree, np.array([[0], [39], [np.nan]]), 0.05), [[1], [0], [0.25]])
