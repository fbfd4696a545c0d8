"""The ensemble's solver, what it borrows, and its resamples."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_disease import EVIDENCE, GENES, HIERARCHY, KNOWN, MODULE, SIZE, TRAITS
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from genelore.disease.design import Design, design_of
from genelore.disease.ensemble import Ensemble
from genelore.disease.logistic import fit_logistics
from genelore.disease.members import member_contrasts, phenotype_profiles
from genelore.disease.study_bias import annotation_strata
from genelore.features.evidence import Evidence

TRAIN, TEST = np.arange(SIZE) < 240, np.arange(SIZE) >= 240


def test_the_solver_agrees_with_scikit_learn_on_the_members_own_problems():
    design = design_of(EVIDENCE, HIERARCHY)
    matrix = design.all_genes
    dense = np.hstack([matrix.sparse.toarray(), matrix.dense], dtype=float)
    contrasts = list(member_contrasts(KNOWN, ~KNOWN, MODULE == 5, phenotype_profiles(TRAITS)).values())
    # The lowest penalty in use, which 5,000 known genes get.
    contrasts.append(contrasts[0]._replace(penalty=1.2 / 5000))
    in_use, converged = (
        fit_logistics(design, matrix, contrasts),
        fit_logistics(design, matrix, contrasts, steps=150),
    )
    for number, (positive_weight, negative_weight, penalty) in enumerate(contrasts):
        oracle = LogisticRegression(C=1 / penalty, tol=1e-9, max_iter=2000).fit(
            np.vstack([dense, dense]), np.repeat([1, 0], SIZE), np.append(positive_weight, negative_weight)
        )
        np.testing.assert_allclose(converged[:, number], oracle.coef_[0], atol=0.005)
        assert np.corrcoef(dense @ in_use[:, number], dense @ oracle.coef_[0])[0, 1] > 0.995


@pytest.mark.parametrize(("genes", "least_auroc"), [([6, 12], 0.9), ([6, 12, 18], 0.97)])
def test_similar_diseases_make_up_for_few_known_genes(genes, least_auroc):
    few = np.isin(np.arange(SIZE), genes)
    fits = [
        Ensemble(borrow=borrow).fit(EVIDENCE[TRAIN], few[TRAIN], TRAITS[TRAIN]) for borrow in (False, True)
    ]
    alone, borrowing = (
        roc_auc_score(MODULE[TEST] == 0, fit.decision_function(EVIDENCE[TEST])) for fit in fits
    )
    assert borrowing > max(alone, least_auroc)


def test_useless_associations_do_little_harm():
    noise, known = sparse.csr_array(np.random.default_rng(0).random((SIZE, 20)) < 0.05), MODULE < 2
    fits = [Ensemble().fit(EVIDENCE[TRAIN], known[TRAIN], traits) for traits in (None, noise[TRAIN])]
    alone, misled = (roc_auc_score(known[TEST], fit.decision_function(EVIDENCE[TEST])) for fit in fits)
    assert misled > alone - 0.02


def test_known_negatives_push_their_like_down():
    known = np.isin(np.arange(SIZE), [0, 6, 12, 18, 24, 30, 1])
    negative = (MODULE == 1) & (np.arange(SIZE) > 200)
    plain, warned = (
        Ensemble()
        .fit(EVIDENCE[TRAIN], labels[TRAIN])
        .decision_function(EVIDENCE[TEST])[MODULE[TEST] == 1]
        .mean()
        for labels in (known, known.astype(int) - negative)
    )
    assert warned < plain - 0.1


def test_resamples_scatter_around_the_score_and_more_with_fewer_genes():
    scatter = []
    for known in (KNOWN, KNOWN & (np.arange(SIZE) < 30)):
        fitted = Ensemble().fit(EVIDENCE[TRAIN], known[TRAIN])
        resampled = fitted.resampled_scores(EVIDENCE[TEST])
        np.testing.assert_allclose(resampled.mean(axis=1), fitted.decision_function(EVIDENCE[TEST]), atol=0.5)
        scatter.append(resampled.std(axis=1).mean())
    assert 0 < scatter[0] < scatter[1]


def test_a_saved_design_gives_the_same_model_on_any_evidence(tmp_path):
    changed = Evidence.of(GENES, EVIDENCE.blocks | {"go": replace(EVIDENCE.blocks["go"])})
    expected = Ensemble(HIERARCHY).fit(EVIDENCE, KNOWN)
    expected.design_.save(tmp_path / "design.npz")
    loaded = Design.load(tmp_path / "design.npz", EVIDENCE, HIERARCHY)
    fitted = Ensemble(HIERARCHY).fit(EVIDENCE, KNOWN)
    assert fitted.design_ is loaded
    np.testing.assert_allclose(
        fitted.decision_function(changed), expected.decision_function(EVIDENCE), atol=1e-5
    )
    assert fitted.explain(changed).equals(expected.explain(EVIDENCE))


def test_strata_keep_equal_counts_together():
    assert list(annotation_strata(np.array([0, 0, 0, 0, 0, 1, 2, 2, 9, 50]))) == [
        0,
        0,
        0,
        0,
        0,
        5,
        6,
        6,
        8,
        9,
    ]
