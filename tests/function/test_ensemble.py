"""What the ensemble promises beyond the contract of every learner."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_evidence import HIERARCHY, family_study, mutated, protein
from made_up_function import obeys
from scipy import sparse
from sklearn.metrics import average_precision_score

from genelore.errors import InputError
from genelore.evaluation.calibration import calibration_error, calibration_table
from genelore.features.evidence import Evidence, as_evidence
from genelore.features.networks import network_block
from genelore.features.sequences import sequence_blocks
from genelore.function.ensemble.learner import Ensemble
from genelore.ontology.hierarchy import Hierarchy

EVIDENCE, LABELS = family_study(genes=700)
TRAIN, TEST = slice(0, 250), slice(250, None)


def with_blocks(*names, **others):
    return replace(EVIDENCE, blocks={name: EVIDENCE.blocks[name] for name in names} | others)


def fit(evidence, **options):
    return Ensemble(HIERARCHY, **options).fit(evidence[TRAIN], LABELS[TRAIN])


def precision(learner, evidence):
    return average_precision_score(LABELS[TEST], learner.predict_proba(evidence[TEST]))


@pytest.fixture(scope="module")
def learner():
    return fit(EVIDENCE)


@pytest.mark.parametrize("name", ["network", "table", "domains", "proteins.kmers"])
def test_each_source_is_enough_and_all_together_are_better(learner, name):
    alone = with_blocks(name)
    assert 0.55 < precision(fit(alone), alone) < precision(learner, EVIDENCE) - 0.05


def test_scores_are_calibrated_and_obey_the_hierarchy(learner):
    scores = learner.predict_proba(EVIDENCE[TEST])
    assert obeys(HIERARCHY, scores)
    assert calibration_error(calibration_table(LABELS[TEST], scores)) < 0.06


def test_threads_do_not_change_scores(learner):
    assert np.array_equal(fit(EVIDENCE, n_jobs=3).predict_proba(EVIDENCE), learner.predict_proba(EVIDENCE))


def test_useless_sources_get_no_weight_and_do_no_harm():
    rng = np.random.default_rng(1)
    order, plain = rng.permutation(len(LABELS)), with_blocks("table")
    noise = as_evidence(rng.normal(size=(len(LABELS), 50))).blocks["features"]
    noisy = with_blocks(
        "table", noise=noise, rewired=network_block(EVIDENCE.blocks["network"].values[order][:, order])
    )
    learner = fit(noisy)
    assert learner.source_weights_["table"] > 0.97
    assert precision(learner, noisy) > precision(fit(plain), plain) - 0.02


def test_a_gene_is_scored_from_the_sources_that_have_it():
    has = np.arange(len(LABELS)) % 2 == 0
    table = replace(
        EVIDENCE.blocks["table"],
        values=np.where(has[:, None], EVIDENCE.blocks["table"].values, np.nan),
        present=has,
    )
    evidence = with_blocks("network", table=table)
    lacking = np.flatnonzero(~has)[TRAIN.stop // 2 :]
    assert average_precision_score(LABELS[lacking], fit(evidence).predict_proba(evidence[lacking])) > 0.6


def test_twins_in_one_group_do_not_make_noise_look_informative():
    rng = np.random.default_rng(0)
    twins = np.repeat(np.arange(100), 3)
    features, labels = rng.normal(size=(100, 5))[twins], (rng.random((100, 6)) < 0.3)[twins]
    strangers = rng.normal(size=(200, 5))
    grouped, ungrouped = (
        Ensemble().fit(features, labels, groups=groups).predict_proba(strangers) for groups in (twins, None)
    )
    assert abs(grouped - 0.3).mean() < 0.08 < 0.15 < abs(ungrouped - 0.3).mean()


def test_genes_with_and_without_a_paralog_are_both_calibrated():
    """Each of 400 families has two training genes, and a gene has each of its family's terms 7 times in 10."""
    rng = np.random.default_rng(0)
    families = np.r_[np.arange(800) // 2, 0:500]
    ancestors = [protein(rng, 80) for _ in range(500)]
    words = sequence_blocks([mutated(rng, ancestors[family], 0.1) for family in families])["kmers"]
    evidence = Evidence.of(range(len(families)), {"words": words})
    of_family = (rng.random((500, 20)) < 0.1)[families]
    labels = of_family & (rng.random(of_family.shape) < 0.7)
    learner = Ensemble().fit(evidence[:800], labels[:800], groups=families[:800])
    with_paralog, without = learner.predict_proba(evidence[800:1200]), learner.predict_proba(evidence[1200:])
    seen_in_family = labels[:800:2] | labels[1:800:2]
    assert with_paralog[seen_in_family].mean() == pytest.approx(0.7, abs=0.07)
    assert without.mean() == pytest.approx(0.07, abs=0.02) and without.max() < 0.3
    left_out = learner.leave_one_out_.toarray()
    scored = left_out.any(axis=1)
    assert left_out[scored][labels[np.arange(800) ^ 1][scored]].mean() == pytest.approx(0.7, abs=0.07)


def test_an_aspect_learns_only_from_genes_annotated_in_it():
    hierarchy = replace(
        Hierarchy.from_edges("pqfc"),
        aspects=np.array(["process", "process", "function", "component"], dtype=object),
    )
    features = np.random.default_rng(0).normal(size=(120, 3))
    labels = np.column_stack([features[:, 0] > 0, features[:, 0] <= 0, np.arange(120) < 30, np.zeros(120)])
    scores = Ensemble(hierarchy).fit(features, labels).predict_proba(features[30:])
    assert scores[:, 2].min() > 0.9 and scores[:, 3].max() == 0


@pytest.mark.parametrize("genes", [1, 2, 3, 6, 60])
def test_tiny_studies_with_rare_terms_and_empty_sources(genes):
    empty = as_evidence(np.tile([1, np.nan], (len(LABELS), 1))).blocks["features"]
    no_edges = network_block(sparse.csr_array((len(LABELS),) * 2, dtype=np.float32))
    evidence = with_blocks(*EVIDENCE.blocks, empty=empty, no_edges=no_edges)
    labels = LABELS[:genes] & (np.arange(genes)[:, None] < [60, 60, 60, 60, 60, 2, 0])
    learner = Ensemble(HIERARCHY).fit(evidence[:genes], labels)
    scores = learner.predict_proba(evidence[TEST])
    assert (
        obeys(HIERARCHY, scores) and scores.min() >= 0 and scores.max() <= 1 and 0 < learner.threshold_ <= 1
    )
    assert scores[:, -1].mean() < 1 / genes + 0.02


def test_columns_and_genes_are_matched_by_name(learner):
    blocks = {
        name: replace(block, values=block.values[::-1], present=block.present[::-1])
        for name, block in EVIDENCE.blocks.items()
    }
    for name in ("network", "table", "domains"):
        blocks[name] = replace(
            blocks[name], values=blocks[name].values[:, ::-1], columns=blocks[name].columns[::-1]
        )
    backwards = replace(EVIDENCE, genes=EVIDENCE.genes[::-1], blocks=blocks)
    np.testing.assert_allclose(
        learner.predict_proba(backwards)[::-1][TEST], learner.predict_proba(EVIDENCE[TEST]), atol=1e-4
    )


def test_absent_sources_and_columns_are_refused(learner):
    with pytest.raises(InputError, match="network"):
        learner.predict_proba(with_blocks("table"))
    with pytest.raises(InputError, match="lack columns of the model: 5"):
        learner.predict_proba(
            with_blocks(*EVIDENCE.blocks, table=as_evidence(np.ones((len(LABELS), 5))).blocks["features"])
        )
