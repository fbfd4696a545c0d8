"""Recovery and balanced metrics, against scikit-learn and worked examples."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_disease import KNOWN, SIZE, made_up_data
from scipy.stats import ttest_rel
from sklearn.metrics import average_precision_score, precision_recall_fscore_support, roc_auc_score

from genelore.evaluation.disease_balanced import balanced_metrics
from genelore.evaluation.disease_paired import lead_in_hits, lead_in_mean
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


def test_the_annotation_count_alone_is_at_chance_within_strata():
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


@pytest.mark.parametrize(
    ("wins", "losses", "p_value"),
    [(0, 0, 1), (3, 0, 0.25), (5, 0, 0.0625), (6, 0, 0.03125), (9, 1, 22 / 1024)],
)
def test_a_lead_in_hits_is_judged_by_the_genes_that_one_side_alone_found(wins, losses, p_value):
    method = np.repeat([1, 0, 1, 0], [wins, losses, 20, 30])
    lead = lead_in_hits(method, np.repeat([0, 1, 1, 0], [wins, losses, 20, 30]))
    assert (lead.only_method, lead.only_baseline, lead.p_value) == (wins, losses, pytest.approx(p_value))
    assert lead.low <= lead.lead == pytest.approx((wins - losses) / len(method)) and lead.lead <= lead.high
    assert (lead.low > 0) == (p_value < 0.05)


def test_tied_scores_count_against_the_method():
    lead = lead_in_hits(np.array([1, 1, 1, 0, 0]), np.array([0, 0, 0.25, 0.25, 0]))
    assert (lead.only_method, lead.only_baseline) == (2, 1)


def test_a_lead_in_auroc_has_the_interval_of_the_paired_t_test():
    _, *ends = lead_in_mean(NOISE[:6], NOISE[6:12])
    np.testing.assert_allclose(ends, ttest_rel(NOISE[:6], NOISE[6:12]).confidence_interval())


def evaluation(known, gene_list=None, **methods):
    scores = {name: Scores(values, values[None] > 0.5) for name, values in methods.items()}
    return Evaluation(replace(made_up_data(known), gene_list=gene_list), scores, list(methods)[1:])


def test_the_verdict_names_the_baselines_that_are_not_beaten():
    good = 3 * KNOWN + NOISE
    assert evaluation(KNOWN, ensemble=good, degree=NOISE).verdict().count("beats every baseline") == 2
    verdict = evaluation(KNOWN, ensemble=good, degree=NOISE, random_walk=good).verdict()
    assert "On AUROC it does not clearly beat random_walk." in verdict


def test_three_hits_against_none_are_no_clear_win():
    three = np.where(KNOWN, -9, NOISE) + 20 * np.isin(np.arange(SIZE), [0, 6, 12])
    hits = evaluation(KNOWN, ensemble=three, degree=np.where(KNOWN, -9, NOISE)).comparison().iloc[0]
    assert hits[["only_method", "only_baseline", "p_value", "beats"]].tolist() == [3, 0, 0.25, False]


def test_hits_are_given_for_one_list_of_100():
    perfect = evaluation(KNOWN, ensemble=KNOWN + NOISE / 100)
    assert perfect.metrics().set_index("metric")["value"]["hits_per_100"] == 15
    assert "15.0 of ensemble's top 100" in perfect.verdict() and "100% of the 45 genes" in perfect.verdict()


def test_each_list_is_judged_on_its_own_genes():
    has_disease = np.arange(SIZE) < 150
    lists = np.where(has_disease, "other_disease", "no_known_disease")
    # The genes of other diseases fill the top of the genome, and the known genes come last among them.
    scores = np.where(has_disease, 10 - KNOWN, KNOWN) + NOISE / 100
    judged = evaluation(KNOWN, lists, ensemble=scores, degree=NOISE)
    values = judged.metrics().set_index(["method", "metric"])["value"]["ensemble"]
    assert values[["recall_at_100", "recall_at_100_other_disease"]].tolist() == [0, 0]
    assert values[["recall_at_100_no_known_disease", "auroc_no_known_disease"]].tolist() == [1, 1]
    assert values["hits_per_100_no_known_disease"] == pytest.approx(20 / 3)
    beats = judged.comparison().set_index("metric")["beats"]
    assert beats["recall_at_100_no_known_disease"] and not beats["recall_at_100_other_disease"]


def test_a_list_with_too_few_held_out_genes_says_so():
    lists = np.where(np.arange(SIZE) < 20, "other_disease", "no_known_disease")
    verdict = evaluation(KNOWN, lists, ensemble=NOISE, degree=NOISE).verdict()
    assert verdict.endswith(
        "Genes of other diseases: untested, as only 4 genes can be held out, and a figure needs 5."
    )


def test_too_few_genes_give_no_figure():
    few = evaluation(np.arange(SIZE) < 4, ensemble=NOISE, degree=NOISE)
    assert few.metrics()["value"].isna().all() and few.metrics()["note"].str.contains("only 4 genes").all()
    assert few.verdict().startswith("This ranking is untested") and few.curves().empty
