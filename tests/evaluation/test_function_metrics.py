from dataclasses import replace

import numpy as np
import pytest
from made_up_function import random_hierarchy, random_labels
from scipy import sparse
from sklearn import metrics as oracle

from benchmarks.speed.cafa_peer import beside_cafaeval
from genelore.evaluation import function_scores
from genelore.evaluation.cafa import cafa_metrics, information_accretion
from genelore.evaluation.calibration import calibration_error, calibration_table
from genelore.evaluation.folds import random_folds, split_by_shares
from genelore.evaluation.function_scores import HeldOutScores
from genelore.evaluation.hierarchical import best_threshold
from genelore.evaluation.ranking import auroc, average_precision
from genelore.ontology.hierarchy import Hierarchy

DIAMOND = Hierarchy.from_edges("abcd", ["ba", "ca", "db", "dc"])


def scored(seed, genes=60):
    rng = np.random.default_rng(seed)
    hierarchy = random_hierarchy(rng, 20)
    labels = random_labels(rng, hierarchy, genes)
    return hierarchy, labels, hierarchy.cap((labels * 0.3 + rng.random(labels.shape) * 0.7).round(2))


def held_out(hierarchy, labels, scores):
    return HeldOutScores(
        hierarchy, sparse.csr_array(labels), hierarchy.annotated(labels), scores, np.full(len(labels), 0.5)
    )


def values(scores):
    return scores.metrics().set_index("metric")["value"]


def test_hierarchical_metrics_worked_example():
    # True ab, called d, which brings abc: 2 of 4. True abcd, called ac: 2 of 2. True a, called nothing.
    labels = np.array([[1, 1, 0, 0], [1, 1, 1, 1], [1, 0, 0, 0]] * 4, dtype=bool)
    scores = np.array([[0, 0, 0, 0.5], [0.9, 0, 0.6, 0], [0.4, 0, 0, 0]] * 4)
    found = values(held_out(DIAMOND, labels, scores))
    np.testing.assert_allclose(found.filter(regex="h_.*micro"), [4 / 6, 4 / 7, 8 / 13])
    np.testing.assert_allclose(found.filter(like="per_gene"), [1.5 / 3, 1.5 / 3, (2 / 3 + 2 / 3) / 3])


@pytest.mark.parametrize("seed", range(5))
def test_ranking_metrics_equal_scikit_learns_with_ties(seed):
    hierarchy, labels, scores = scored(seed)
    found = values(held_out(hierarchy, labels, scores))
    assert found["ap_micro"] == pytest.approx(oracle.average_precision_score(labels, scores, average="micro"))
    assert found["ap_per_term"] == pytest.approx(
        oracle.average_precision_score(labels, scores, average="macro")
    )
    assert auroc(labels, scores) == pytest.approx(oracle.roc_auc_score(labels, scores, average="micro"))
    f1 = {cut: oracle.f1_score(labels.ravel(), scores.ravel() >= cut) for cut in np.unique(scores)}
    assert f1[best_threshold(labels, scores)] == pytest.approx(max(f1.values()))


@pytest.mark.parametrize("seed", range(3))
def test_cafa_metrics_equal_cafaeval(seed):
    assert beside_cafaeval(*scored(seed))["difference"] < 1e-9


def test_labels_may_be_whole_numbers():
    _, labels, scores = scored(0)
    assert cafa_metrics(labels.astype(int), scores) == cafa_metrics(labels, scores)


def test_information_accretion_worked_example():
    labels = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 1]], dtype=bool)
    np.testing.assert_allclose(information_accretion(DIAMOND, labels), np.log2([5 / 5, 5 / 4, 5 / 3, 3 / 2]))


def test_calibration_error_worked_example():
    scores = np.array([0.05, 0.25, 0.25, 0.25, 0.25, 0.9, 1.0])
    labels = np.array([1, 1, 0, 0, 0, 1, 0], dtype=bool)
    assert calibration_error(calibration_table(labels, scores)) == pytest.approx(0.45 * 2 / 6)


def test_intervals_match_a_plain_bootstrap():
    hierarchy, labels, scores = scored(0, genes=200)
    draws = np.random.default_rng(1).integers(200, size=(600, 200))
    plain = np.percentile([average_precision(labels[rows], scores[rows]) for rows in draws], [2.5, 97.5])
    table = held_out(hierarchy, labels, scores).metrics().set_index("metric")
    np.testing.assert_allclose(table.loc["ap_micro", ["low", "high"]].astype(float), plain, atol=0.005)


def test_an_aspect_is_judged_only_on_its_own_genes():
    hierarchy = replace(Hierarchy.from_edges("pf"), aspects=np.array(["process", "function"], dtype=object))
    labels = np.array([[1, 0], [0, 1]] * 10, dtype=bool)
    scores = replace(held_out(hierarchy, labels, np.full((20, 2), 0.9)), judged=hierarchy.annotated(labels))
    assert (values(scores)[["h_f1_micro", "ap_micro", "fmax", "fmax_process"]] == 1).all()


def test_an_aspect_with_too_few_genes_has_no_say_in_the_mean():
    hierarchy = replace(Hierarchy.from_edges("pf"), aspects=np.array(["process", "function"], dtype=object))
    labels = np.array([[1, 0]] * 12 + [[0, 1]] * 2, dtype=bool)
    found = values(replace(held_out(hierarchy, labels, labels * [0.9, 0]), judged=labels))
    assert found["fmax"] == 1 and np.isnan(found["fmax_function"])


def test_working_in_chunks_changes_no_figure(monkeypatch):
    whole = held_out(*scored(0)).metrics()
    monkeypatch.setattr(function_scores, "CELLS_AT_ONCE", 150)
    np.testing.assert_allclose(
        held_out(*scored(0)).metrics().select_dtypes("number"), whole.select_dtypes("number")
    )


def test_too_few_genes_give_no_figure_but_a_reason():
    table = held_out(*scored(0, genes=5)).metrics()
    assert table["value"].isna().all() and table["note"].str.contains("5 held-out genes").all()


def test_folds_are_even_and_keep_groups_whole():
    groups = np.random.default_rng(0).integers(150, size=300)
    fold = random_folds(300, 3, 0, groups)
    assert np.ptp(np.bincount(fold)) <= 1
    assert all(len(set(fold[groups == group])) == 1 for group in set(groups))
    assert (fold != random_folds(300, 3, 1, groups)).any()
    assert np.bincount(split_by_shares(100, [0.2, 0.8], 0)).tolist() == [20, 80]
