"""Recovery and balanced metrics, against scikit-learn and worked examples."""

import numpy as np
import pytest
from made_up_disease import KNOWN, SIZE, made_up_data
from sklearn.metrics import average_precision_score, precision_recall_fscore_support, roc_auc_score

from genelore.evaluation.disease_balanced import balanced_metrics
from genelore.evaluation.disease_recovery import Recovery
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.scores import Scores

NOISE = np.random.default_rng(0).normal(size=SIZE)


def test_auroc_and_average_precision_equal_scikit_learn_with_ties():
    scores = (KNOWN + NOISE).round()
    metrics = Recovery(scores, KNOWN, made_up_data().fold).metrics(np.zeros(SIZE))
    assert (
        metrics["auroc"][0]
        == metrics["auroc_within_strata"][0]
        == pytest.approx(roc_auc_score(KNOWN, scores))
    )
    assert metrics["average_precision"][0] == pytest.approx(average_precision_score(KNOWN, scores))
    assert all(low < value < high for value, low, high in metrics.values())


def test_a_held_out_gene_competes_with_all_but_the_training_genes():
    scores = np.array([9, 8, 7, 6, 5, 5, 5.0])
    known, fold = np.array([1, 1, 0, 1, 1, 0, 0], dtype=bool), np.array([0, 1, 1, 0, 1, 0, 1])
    # Fold 0 ranks 9 7 6 5 5, and fold 1 ranks 8 7 5 5 5, where the last three share the third place.
    recovery = Recovery(scores, known, fold)
    np.testing.assert_allclose(recovery.in_top(2), [1, 1, 0, 0])
    np.testing.assert_allclose(recovery.in_top(3), [1, 1, 1, 1 / 3])
    assert recovery.curve().iloc[-1][["recall", "false_positive_rate"]].tolist() == [1, 1]


def test_fame_alone_is_at_chance_within_strata():
    strata = np.arange(SIZE) // 90
    known = np.random.default_rng(0).random(SIZE) < 0.1 + 0.2 * strata
    metrics = Recovery(strata * 1.0, known, np.zeros(SIZE)).metrics(strata)
    assert metrics["auroc"][0] > 0.7 and metrics["auroc_within_strata"][0] == 0.5


def test_balanced_metrics_are_means_over_balanced_samples():
    samples, called = made_up_data().test_samples(np.ones(SIZE, dtype=bool)), KNOWN + NOISE > 0.5
    assert (samples.sum(axis=1) == 2 * KNOWN.sum()).all() and samples[:, KNOWN].all()
    expected = [precision_recall_fscore_support(KNOWN[s], called[s], average="binary")[:3] for s in samples]
    metrics = balanced_metrics(KNOWN, samples, np.tile(called, (len(samples), 1)), 0)
    np.testing.assert_allclose([value for value, _, _ in metrics.values()], np.mean(expected, axis=0))


def evaluation(known, **methods):
    return Evaluation(made_up_data(known), {name: Scores(s, s[None] > 0.5) for name, s in methods.items()})


def test_the_verdict_names_the_baselines_that_are_not_beaten():
    good = 3 * KNOWN + NOISE
    assert evaluation(KNOWN, ensemble=good, degree=NOISE).verdict().count("beats every baseline") == 2
    verdict = evaluation(KNOWN, ensemble=good, degree=NOISE, random_walk=good).verdict()
    assert "On AUROC it does not clearly beat random_walk." in verdict


def test_too_few_genes_give_no_figure():
    few = evaluation(np.arange(SIZE) < 4, ensemble=NOISE, degree=NOISE)
    assert few.metrics()["value"].isna().all() and few.metrics()["note"].str.contains("only 4 genes").all()
    assert few.verdict().startswith("This ranking is untested") and few.curves().empty
