"""The lists of best predictions, their hit rates and the calibration by kind, on examples worked by hand."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_results import function_data, function_scores
from scipy import sparse

from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.function.best_predictions import best_predictions
from genelore.studies.function.confident_scores import has_annotated_paralog
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores


def tables(data, scores, leave_one_out=None):
    folds = FoldScores.of_fold(np.arange(len(scores)), scores, 0.5)
    return best_predictions(data, replace(folds, leave_one_out=leave_one_out))


def test_each_list_has_its_own_kind_of_row_and_the_most_specific_predictable_term():
    data = function_data()
    best = tables(data, function_scores(data))["best_predictions"]
    assert best[["list", "gene", "name"]].to_numpy().tolist() == [
        ["unannotated", data.genes[0], "rRNA processing"],
        ["extra_terms", data.genes[5], "ribosome biogenesis"],
        ["other_evidence", data.genes[1], "ribosome biogenesis"],
    ]
    assert best["like_genes"].isna()[1] and "confirmed_later" not in best


def test_later_annotations_judge_the_lists_and_do_not_move_them():
    data = function_data()
    truth = data.labels.tolil()
    truth[0, :3] = True
    now, later = (
        tables(each, function_scores(data))["best_predictions"]
        for each in (data, replace(data, truth=truth.tocsr()))
    )
    assert later[now.columns].equals(now) and later["confirmed_later"].tolist() == [True, False, False]


def test_a_not_annotation_is_never_listed():
    data = function_data()
    negated = data.negated.tolil()
    negated[0, 2] = True
    best = tables(replace(data, negated=negated.tocsr()), function_scores(data))["best_predictions"]
    assert best.query("list == 'unannotated'")["name"].tolist() == ["ribosome biogenesis"]


@pytest.fixture
def kinds():
    """Genes 0 to 2 are unannotated, and all others have one term. Runs of 20 genes score for the term x:

    | genes | score | have x | kind |
    | 10-29 | 0.8 | 5 | plain |
    | 30-49 | 0.8 | 18 | other evidence suggests x |
    | 50-69 | 0.5 | 10 | plain |
    | 70-89 | 0.8 with their paralogs known, else 0.01 | 12 | in pairs, and gene 1 is a paralog of the first |
    """
    gene = np.arange(400)
    has_x = np.isin(gene, np.r_[10:15, 30:48, 50:60, 70:82])
    labels = sparse.csr_array(np.column_stack([has_x, ~has_x & (gene > 2)]))
    other = sparse.csr_array(np.column_stack([np.isin(gene, [2, *range(30, 50)]), gene < 0]))
    groups = np.where((gene >= 70) & (gene < 90), gene // 2 * 2, gene)
    groups[1] = 70
    names, annotated = gene.astype(str).astype(object), (gene > 2)[:, None]
    fold = np.where(gene > 2, groups // 2 % 2 + 1, 0)
    hierarchy, none = Hierarchy.from_edges("xy"), sparse.csr_array(labels.shape, dtype=bool)
    data = FunctionData(
        hierarchy, names, names, labels, labels, annotated, fold, none, other, groups, None, annotated, groups
    )
    scores, alone = np.full(labels.shape, 0.01), np.zeros(labels.shape)
    scores[:3, 0], scores[10:50, 0], scores[50:70, 0], alone[70:90, 0] = 0.8, 0.8, 0.5, 0.8
    return data, scores, sparse.csr_array(alone)


def test_a_hit_rate_counts_only_like_genes_with_like_scores(kinds):
    best = tables(*kinds)["best_predictions"].set_index("gene").loc[["0", "1", "2"]]
    assert best["has_paralog"].tolist() == [False, True, False]
    assert best[["like_genes_right", "like_genes"]].to_numpy().tolist() == [[5, 20], [12, 20], [18, 20]]


def test_without_like_genes_there_is_no_hit_rate(kinds):
    data, scores, _ = kinds
    scores[0, 0] = 0.95
    best = tables(data, scores)["best_predictions"].set_index("gene")
    assert best.loc[["0", "1"], "like_genes"].isna().all()


def test_calibration_is_told_apart_by_paralog_and_counts_a_family_once(kinds):
    bands = tables(*kinds)["calibration"]
    assert bands[["has_paralog", "predictions"]].to_numpy().tolist() == [[False, 20], [False, 40], [True, 20]]
    np.testing.assert_allclose(bands["observed"], [10 / 20, 23 / 40, 12 / 20])
    np.testing.assert_allclose(bands["margin"].iloc[[0, 2]], 1.96 * np.sqrt([0.25 / 20, 0.24 / 10]))


def test_a_paralog_counts_only_if_the_model_saw_it(kinds):
    data, *_ = kinds
    assert np.flatnonzero(has_annotated_paralog(data, data.fold)).tolist() == [1]
    assert np.flatnonzero(has_annotated_paralog(data, np.arange(400))).tolist() == [1, *range(70, 90)]
