"""PUDI's steps and its rivals, each against a plain version or another tool."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_disease import EVIDENCE, KNOWN, SIZE, WITH_SIMILARITY, made_up_data
from scipy import sparse
from scipy.spatial.distance import cdist

from benchmarks.disease_variants import pudi_variant_fold, xu_metrics
from benchmarks.speed.disease_peers import beside_pulearn, beside_svc
from genelore.disease import partition as steps
from genelore.disease import svm
from genelore.disease.network import network_of
from genelore.disease.pudi import Pudi
from genelore.disease.pudi_features import PudiFeatures, discrimination
from genelore.errors import InputError
from genelore.evaluation.ranking import auroc
from genelore.studies.disease.data import HELD_OUT
from genelore.studies.disease.training import train_disease_method

POINTS = np.random.default_rng(0).normal(size=(60, 3)) + (np.arange(60) < 25)[:, None]
POSITIVE = np.arange(60) < 25
DISTANCES = cdist(POINTS, POINTS, "sqeuclidean")
LINKS = EVIDENCE.blocks["ppi"].values.toarray()


def test_network_features_equal_those_from_sets():
    partners = [set(np.flatnonzero(row)) for row in LINKS]
    expected = []
    for gene, near in enumerate(partners):
        wider = near.union(*(partners[other] for other in near)) - {gene}
        closed = sum(len(partners[other] & near) for other in near) / max(len(near) * (len(near) - 1), 1)
        shares = [KNOWN[list(genes)].mean() if genes else 0 for genes in (near, wider)]
        expected.append([np.log1p(len(near)) / np.log1p(LINKS.sum(axis=1).max()), *shares, closed])
    np.testing.assert_allclose(network_of(EVIDENCE).topology(KNOWN), expected, atol=1e-6)


def test_the_walk_solves_its_equation():
    exact = np.linalg.solve(
        np.eye(SIZE) - 0.5 * LINKS / np.maximum(LINKS.sum(axis=0), 1), 0.5 * KNOWN / KNOWN.sum()
    )
    np.testing.assert_allclose(network_of(EVIDENCE).walk(KNOWN[:, None])[:, 0], exact, atol=1e-7)


def test_selection_prefers_features_of_one_side():
    one_sided, common, rare = discrimination(np.array([8, 8, 0]), np.array([1, 8, 0]), 10, 10)
    assert one_sided == pytest.approx(9 * np.log(10 / 8 + 10), rel=1e-3) and one_sided > common > rare
    chosen = PudiFeatures.select(EVIDENCE, KNOWN, 2).columns["pfam"]
    values = EVIDENCE.blocks["pfam"].values.toarray()
    scores = discrimination(
        values[KNOWN].sum(axis=0), values[~KNOWN].sum(axis=0), KNOWN.sum(), (~KNOWN).sum()
    )
    assert set(chosen) == set(np.argsort(scores)[-2:])


def test_reliable_negatives_are_far_from_the_mean_vector():
    away = np.linalg.norm(POINTS - POINTS[POSITIVE].mean(axis=0), axis=1)
    expected = ~POSITIVE & (away > away[~POSITIVE].mean())
    assert (steps.reliable_negatives(DISTANCES, POSITIVE) == expected).all()


def test_the_similarity_network_on_a_line():
    graph = steps.similarity_network(np.subtract.outer([0.0, 1, 3, 7], [0.0, 1, 3, 7]) ** 2, 2).toarray()
    # From the gene at 7 the others lie 4, 6 and 7 away, so the one at 1 gets 1 - (6 - 4) / (7 - 4).
    expected = [[0, 1, 2 / 3, 0], [1, 0, 1, 1 / 3], [2 / 3, 1, 0, 1], [0, 1 / 3, 1, 0]]
    np.testing.assert_allclose(graph, expected)


def test_the_partition_follows_the_steady_state():
    graph = steps.similarity_network(DISTANCES, 3).toarray()
    reliable = steps.reliable_negatives(DISTANCES, POSITIVE)
    priors = POSITIVE - reliable * POSITIVE.sum() / reliable.sum()
    exact = np.linalg.solve(np.eye(60) - 0.2 * graph / graph.sum(axis=0), 0.8 * priors)
    np.testing.assert_allclose(steps.propagate(sparse.csr_array(graph), priors, 0.8), exact, atol=1e-6)
    expected = np.select([POSITIVE, reliable, exact > 0.2, exact < -0.2], ["P", "RN", "LP", "LN"], "WN")
    assert set(expected) >= {"RN", "LP", "WN"}
    assert (np.array(steps.GROUPS)[steps.partition(DISTANCES, POSITIVE, 3, 0.8)] == expected).all()


def test_quantile_cuts_take_a_share_at_either_end():
    sizes = np.bincount(steps.partition(DISTANCES, POSITIVE, 5, 0.8, quantile=0.25))
    assert sizes[steps.LP] == sizes[steps.LN] == pytest.approx(sizes[steps.LP : steps.RN].sum() / 4, abs=1)


def test_the_penalties_keep_the_order_of_trust():
    assert all(p > lp and rn > ln > wn for p, lp, wn, ln, rn in Pudi.grid)


@pytest.mark.parametrize(
    ("options", "all_well_annotated"), [({}, False), ({"unlabeled": "well_annotated"}, True)]
)
def test_only_the_known_genes_of_a_draw_must_be_well_annotated(options, all_well_annotated):
    well_annotated = np.arange(SIZE) % 4 > 0
    data = replace(made_up_data(), well_annotated=well_annotated)
    tables = train_disease_method("pudi", options, data, WITH_SIMILARITY, None, HELD_OUT).tables
    drawn, settings = tables["partition"].reset_index(), tables["settings"]
    is_well_annotated = drawn["gene"].isin(EVIDENCE.genes[well_annotated])
    assert is_well_annotated[drawn["set"] == "P"].all() and (drawn["set"] == "P").mean() == 0.5
    assert is_well_annotated[drawn["set"] != "P"].all() == all_well_annotated
    assert list(settings["size of RN"]) == list((drawn["set"] == "RN").groupby(drawn["fold"]).sum())


def test_a_large_draw_is_tuned_on_fewer_inner_folds(monkeypatch):
    monkeypatch.setattr(svm, "ENOUGH_HELD_OUT", 100)
    sizes, fit = [], svm.weighted_svm
    monkeypatch.setattr(
        svm, "weighted_svm", lambda kernel, *rest: sizes.append(len(kernel)) or fit(kernel, *rest)
    )
    assert Pudi().fit(EVIDENCE, KNOWN).calibrated_ and sizes == [240] * len(Pudi.grid) + [360]


def test_scores_equal_those_with_libsvms_own_kernel():
    assert beside_svc(made_up_data(), WITH_SIMILARITY)["difference"] < 5e-3


def test_bagging_agrees_with_pulearn():
    pytest.importorskip("pulearn")
    assert beside_pulearn(made_up_data(), WITH_SIMILARITY)["value"] > 0.98


def test_variants_from_shared_distances_equal_separate_fits():
    data = made_up_data()
    scores = train_disease_method("pudi", {}, data, WITH_SIMILARITY, None, HELD_OUT)
    variants = pudi_variant_fold(data, WITH_SIMILARITY, scores.tables["settings"], 1)
    assert ((variants["all"]["margins"] >= 0) == scores.called[0, data.fold == 1]).all()
    training = list(data.trainings(HELD_OUT, balanced=True))[1]
    penalties = list(scores.tables["settings"].filter(like="penalty").iloc[1])
    fewer = EVIDENCE.of(EVIDENCE.genes, {name: WITH_SIMILARITY.blocks[name] for name in ("go", "ppi")})
    alone = Pudi(penalties=penalties).fit(fewer[training.rows], data.labels[training.rows])
    expected = alone.decision_function(fewer[training.scored])
    np.testing.assert_allclose(variants["without_domains"]["margins"], expected, atol=5e-3)


def test_one_search_gives_xu_for_every_k():
    data = made_up_data()
    swept = xu_metrics(data, EVIDENCE).set_index(["method", "metric"])["value"]
    scores = train_disease_method("xu", {"k": 3}, data, EVIDENCE, None, HELD_OUT).scores
    assert swept["xu_3", "auroc"] == pytest.approx(auroc(KNOWN, scores))


def test_bad_options_and_too_many_genes_are_refused(monkeypatch):
    with pytest.raises(InputError, match="alpha"):
        Pudi(alpha=0).fit(EVIDENCE, KNOWN)
    monkeypatch.setattr(svm, "MAX_GENES", 100)
    with pytest.raises(InputError, match="at most 100"):
        Pudi().fit(EVIDENCE, KNOWN)
