"""The ensemble's members against refits, scikit-learn and sums worked by hand."""

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import fractional_matrix_power
from scipy.special import expit, logit
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances

from genelore.features.alignment import positions
from genelore.function.ensemble import forest, ridge
from genelore.function.ensemble.aspect import held_out_together
from genelore.function.ensemble.closest_genes import ClosestGenes
from genelore.function.ensemble.encoders import View, select
from genelore.function.ensemble.members import TrainingGenes, label_components
from genelore.function.ensemble.perceptron import Perceptron, TrainingConfig, sigmoid
from genelore.function.ensemble.recalibration import Recalibration
from genelore.function.ensemble.stack import Stack, StackFeatures
from genelore.function.ensemble.votes import HomologVotes, Votes
from genelore.function.threads import thread_pool

WEIGHTS = {"table": np.array([2], dtype=np.float32)}


def training_on_points(genes=60):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(genes, 4)).astype(np.float32)
    labels = sparse.csr_array(points[:, :3] + rng.normal(size=(genes, 3)) > 0, dtype=np.float32)
    return TrainingGenes(
        {"table": View(np.ones(genes, dtype=bool), points)}, labels, np.arange(genes) % (genes - 20)
    )


def test_ridge_holds_a_group_out_as_a_refit_would():
    training = training_on_points()
    held_out = ridge.Ridge.fit(training, WEIGHTS)[1].by_term
    kernel = 2 * np.exp(-euclidean_distances(training.views["table"].points) / np.sqrt(8)) + 1
    centred = training.labels.toarray() - training.prior
    for group in (0, 30):
        out = training.groups == group
        solved = np.linalg.solve(kernel[~out][:, ~out] + np.eye((~out).sum()), centred[~out])
        np.testing.assert_allclose(held_out[out], kernel[out][:, ~out] @ solved + training.prior, atol=1e-3)


def test_ridge_beyond_its_size_limit_learns_from_the_first_genes(monkeypatch):
    training = training_on_points()
    expected = ridge.Ridge.fit(training[:40], WEIGHTS)[0].scores(training.views, training[:40]).by_term
    monkeypatch.setattr(ridge, "MAX_GENES", 40)
    np.testing.assert_allclose(
        ridge.Ridge.fit(training, WEIGHTS)[0].scores(training.views, training).by_term, expected
    )


def test_the_stored_trees_sort_genes_as_scikit_learn_did():
    training = training_on_points()
    model, _ = forest.Forest.fit(training, ["table"], seed=0)
    leaves = model.leaves(training.views["table"].points)
    for gene, by_scikit_learn in enumerate(model.residents.T.tolil().rows):
        assert leaves[gene].tolist() == by_scikit_learn


def test_votes_are_weighted_shares_and_leave_out_the_own_group():
    links = sparse.csr_array(
        np.array([[1, 3, 1, 2], [3, 1, 0, 0], [1, 0, 1, 0], [2, 0, 0, 1]], dtype=np.float32)
    )
    views = {
        "network": View(np.ones(4, dtype=bool), profiles=links, voters=sparse.eye_array(4, format="csr"))
    }
    training = TrainingGenes(views, sparse.csr_array([[1.0], [1.0], [1.0], [0.0]]), np.array([0, 0, 1, 2]))
    votes, held_out = Votes.fit(training, "network")
    np.testing.assert_allclose(held_out.by_term[:, 0], [1 / 5, 0, 1, 1])
    assert votes.scores(select(views, slice(1)), training).by_term == pytest.approx(11 / 15)


def test_homolog_votes_name_the_closest_gene_with_each_term():
    links = sparse.csr_array(np.array([[1, 0.64, 0.01], [0.64, 1, 0], [0.01, 0, 1]], dtype=np.float32))
    views = {"words": View(np.ones(3, dtype=bool), profiles=links, voters=sparse.eye_array(3, format="csr"))}
    training = TrainingGenes(views, sparse.csr_array([[1.0, 1], [1, 0], [1, 1]]), np.arange(3))
    _, held_out = HomologVotes.fit(training, "words")
    np.testing.assert_allclose(held_out.hints[0], [[0.8, 0.1], [0.8, 0.8], [0.1, 0.1]], rtol=1e-6)
    assert held_out.has_paralog.tolist() == [True, True, False]


@pytest.mark.parametrize(("voters", "alone"), [(None, 0), (sparse.eye_array(60, format="csr"), 30)])
def test_up_to_half_of_the_genes_leave_their_groups_where_votes_can_tell(voters, alone):
    groups, views = np.arange(60) // 3, {"source": View(np.ones(60, dtype=bool), voters=voters)}
    together = held_out_together(TrainingGenes(views, sparse.csr_array((60, 1)), groups))
    sizes = np.bincount(together)[together]
    assert (sizes == 1).sum() == alone and set(sizes) <= {1, 3}
    assert all(len(set(groups[together == group])) == 1 for group in together)


def test_recalibration_mends_only_the_kind_of_cell_that_promises_too_much():
    rng = np.random.default_rng(0)
    truth, has_paralog = rng.uniform(0.1, 0.9, (4000, 20)), np.arange(4000) % 2 == 0
    prior = np.repeat([0.001, 0.5], 10)
    flattered = has_paralog[:, None] & (prior < 0.01)
    scores = np.where(flattered, expit(logit(0.1) + 1.5 * (logit(truth) - logit(0.1))), truth)
    recalibration = Recalibration.fit(scores, rng.random(truth.shape) < truth, has_paralog, prior)
    errors = abs(recalibration.corrected(scores, has_paralog, prior) - truth)
    assert errors[flattered].mean() < 0.02 < 0.15 < (scores - truth)[flattered].mean()
    assert errors[~flattered].mean() < 0.015


def test_joined_perceptrons_give_their_mean():
    rng = np.random.default_rng(0)
    networks = [
        Perceptron(
            [rng.normal(size=(3, 4)), rng.normal(size=(4, 1))], [rng.normal(size=4), rng.normal(size=1)]
        )
        for _ in range(2)
    ]
    inputs = rng.normal(size=(9, 3))
    expected = np.mean([network.correction(inputs) for network in networks], axis=0)
    np.testing.assert_allclose(Perceptron.mean_of(networks).correction(inputs), expected)


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    inputs, labels = rng.normal(size=(9, 3)), rng.random((9, 2)) < 0.5
    network = Perceptron(
        [rng.normal(size=(3, 4)), rng.normal(size=(4, 2))], [rng.normal(size=4), np.zeros(2)]
    )
    gradient = network._gradient(inputs, labels, np.zeros(2), TrainingConfig((4,), 1, 1, 9, 0, 0), rng)

    def loss():
        return 2 * log_loss(labels.ravel(), sigmoid(network.correction(inputs)).ravel())

    slopes = []
    for values in network.weights + network.biases:
        for place in range(values.size):
            before = loss()
            values.flat[place] += 1e-6
            slopes.append((loss() - before) / 1e-6)
    assert slopes == pytest.approx(gradient, abs=1e-4)


def test_the_stack_recovers_true_probabilities_from_a_sample_of_negatives(monkeypatch):
    monkeypatch.setattr("genelore.function.ensemble.stack.SAMPLED_NEGATIVES", 30_000)
    rng = np.random.default_rng(0)
    truth = rng.beta(0.2, 4, size=(2000, 100)).astype(np.float32)
    overconfident = StackFeatures(np.sqrt(truth) + 1e-3, [], np.zeros((2000, 1), dtype=np.float32))
    with thread_pool(2) as pool:
        stack, unseen = Stack.fit(
            overconfident, rng.random(truth.shape) < truth, np.arange(2000) % 2, 0, pool
        )
    assert abs(unseen - truth).mean() < 0.007
    assert abs(stack.probabilities(overconfident) - truth).mean() < 0.005


@pytest.mark.parametrize("seed", range(3))
def test_the_only_gene_that_a_source_lacks_gets_sane_scores(seed):
    rng = np.random.default_rng(seed)
    truth = rng.beta(0.2, 4, size=(3000, 30)).astype(np.float32)
    present = np.tile(np.arange(3000)[:, None] > 0, 4).astype(np.float32)
    features = StackFeatures(np.sqrt(truth) + 1e-3, [], present)
    with thread_pool(2) as pool:
        stack, unseen = Stack.fit(features, rng.random(truth.shape) < truth, np.arange(3000) % 2, seed, pool)
    for scores in (unseen[0], stack.probabilities(features)[0]):
        assert abs(np.log(scores.sum() / truth[0].sum())) < 0.3


def test_label_components_keep_the_distances_between_genes():
    labels = training_on_points().labels
    distances = euclidean_distances(label_components(labels, 8), squared=True)
    np.testing.assert_allclose(distances, euclidean_distances(labels, squared=True), atol=1e-4)


def test_repeated_names_pair_up_in_order():
    assert positions(np.array(list("abac"), dtype=object), np.array(list("baa"), dtype=object)).tolist() == [
        1,
        0,
        2,
        -1,
    ]


def test_the_closest_genes_vote_as_a_plain_loop_over_whitened_cosines_does():
    random = np.random.default_rng(0)
    points = (random.normal(size=(45, 4)) @ random.normal(size=(4, 4))).astype(np.float32)
    known, new = points[:40], points[40:]
    labels = random.random((40, 3)) < 0.4
    views = [{"table": View(np.ones(len(part), bool), part)} for part in (known, new)]
    training = TrainingGenes(views[0], sparse.csr_array(labels, dtype=np.float32), np.arange(40))
    member, _ = ClosestGenes.fit(training, {"table": 1})

    squares = known.T @ known
    whitening = fractional_matrix_power(np.eye(4) + squares / squares.diagonal().mean(), -0.25)
    among_known = cosine_similarity(known @ whitening)
    hubness = np.array([np.sort(np.delete(row, gene))[-10:].mean() for gene, row in enumerate(among_known)])
    expected = [
        np.average(labels, axis=0, weights=np.exp((cosines - hubness / 2) / 0.07))
        for cosines in cosine_similarity(new @ whitening, known @ whitening)
    ]
    np.testing.assert_allclose(member.scores(views[1], training).by_term, expected, atol=1e-3)
