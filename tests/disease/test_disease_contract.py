"""What every disease method promises, alone and in a study."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_disease import EVIDENCE, HIERARCHY, KNOWN, MODULE, SIZE, TRAITS, WITH_SIMILARITY, made_up_data
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from genelore.disease.registry import METHODS
from genelore.errors import InputError
from genelore.studies.disease.data import CANDIDATES, HELD_OUT
from genelore.studies.disease.training import train_disease_method

LEARNING = [name for name in METHODS if name not in ("degree", "annotation_count")]


def learner(name):
    return METHODS[name].learner_class()()


def scores_of(name, data, stage=HELD_OUT):
    evidence = WITH_SIMILARITY if METHODS[name].uses_similarity else EVIDENCE
    return train_disease_method(name, {}, data, evidence, HIERARCHY, stage)


@pytest.mark.parametrize("name", [name for name in LEARNING if name not in ("any_disease", "best_column")])
def test_held_out_genes_are_found(name):
    assert roc_auc_score(MODULE == 0, scores_of(name, made_up_data()).scores) > 0.85


@pytest.mark.parametrize("name", METHODS)
def test_the_labels_and_diseases_of_a_fold_do_not_touch_its_scores(name):
    data = made_up_data()
    held_out = data.fold == 0
    other_traits = sparse.csr_array(np.where(held_out[:, None], ~TRAITS.toarray(), TRAITS.toarray()))
    changed = replace(data, labels=np.where(held_out, MODULE == 1, data.labels), traits=other_traits)
    before, after = scores_of(name, data), scores_of(name, changed)
    np.testing.assert_array_equal(before.scores[held_out], after.scores[held_out])
    np.testing.assert_array_equal(before.called[:, held_out], after.called[:, held_out])
    assert (
        name not in LEARNING
        or name == "best_column"
        or not np.allclose(before.scores[~held_out], after.scores[~held_out])
    )


@pytest.mark.parametrize("name", METHODS)
def test_shuffled_labels_score_at_chance(name):
    shuffles = [np.random.default_rng(seed).permutation(MODULE < 2) for seed in range(2)]
    # Known genes are disease genes by definition, which must not give the held-out ones away.
    studies = [replace(made_up_data(known), traits=sparse.csr_array(known[:, None])) for known in shuffles]
    areas = [roc_auc_score(data.known, scores_of(name, data).scores) for data in studies]
    assert np.mean(areas) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("stage", [HELD_OUT, CANDIDATES])
@pytest.mark.parametrize("balanced", [False, True])
def test_each_gene_is_scored_once_a_draw_and_never_by_a_model_that_saw_it(stage, balanced):
    times = np.zeros(SIZE)
    for training in made_up_data(draws=2).trainings(stage, balanced):
        assert not set(training.rows) & set(training.scored)
        assert KNOWN[training.rows].sum() == KNOWN.sum() - KNOWN[training.scored].sum()
        assert not balanced or KNOWN[training.rows].mean() == 0.5
        times[training.scored] += 1
    assert (times == (1 + balanced) * (~KNOWN | (stage == HELD_OUT))).all()


@pytest.mark.parametrize("name", METHODS)
def test_three_known_genes_give_scores(name):
    data = made_up_data(KNOWN & (np.arange(SIZE) < 18))
    assert np.isfinite(scores_of(name, data).scores).all()
    assert np.isfinite(scores_of(name, data, CANDIDATES).scores[~data.known]).all()


@pytest.mark.parametrize("name", METHODS)
def test_a_lone_known_gene_gives_scores_to_the_others_and_gets_none(name):
    data = made_up_data(np.arange(SIZE) == 0)
    assert np.isnan(scores_of(name, data).scores[0])
    assert np.isfinite(scores_of(name, data, CANDIDATES).scores[1:]).all()


@pytest.mark.parametrize("count", [1, 2])
def test_the_ensemble_finds_a_module_from_one_or_two_genes_and_without_the_genes_own_diseases(count):
    areas = []
    for start in np.flatnonzero(KNOWN)[: 5 * count].reshape(5, count):
        data = made_up_data(np.isin(np.arange(SIZE), start))
        trained = scores_of("ensemble", data, CANDIDATES)
        areas.append(roc_auc_score(MODULE[~data.known] == 0, trained.scores[~data.known]))
    assert np.mean(areas) > 0.75
    assert "resampled" not in trained.tables
    turn = (data.fold == 0) & ~data.known
    other_traits = sparse.csr_array(np.where(turn[:, None], ~TRAITS.toarray(), TRAITS.toarray()))
    changed = scores_of("ensemble", replace(data, traits=other_traits), CANDIDATES)
    np.testing.assert_array_equal(trained.scores[turn], changed.scores[turn])


@pytest.mark.parametrize("name", METHODS)
def test_fits_repeat_and_scores_do_not_depend_on_the_other_rows(name):
    fitted = learner(name).fit(EVIDENCE[:180], KNOWN[:180])
    scores = fitted.decision_function(EVIDENCE[180:])
    assert (fitted.predict(EVIDENCE[180:]) == (scores >= fitted.threshold_)).all()
    again = clone(fitted).fit(EVIDENCE[:180], list(KNOWN[:180].astype(int)))
    some = [40, 3, 17, 2]
    np.testing.assert_allclose(again.decision_function(EVIDENCE[180:][some]), scores[some], atol=1e-4)


@pytest.mark.parametrize("name", [name for name in LEARNING if "network" not in METHODS[name].needs])
def test_data_frames_work_in_a_pipeline(name):
    table = pd.DataFrame(EVIDENCE.blocks["tissues"].values)
    pipeline = make_pipeline(StandardScaler(), learner(name))
    scores = cross_val_predict(pipeline, table, MODULE < 3, cv=2, method="decision_function")
    assert roc_auc_score(MODULE < 3, scores) > (0.55 if name == "best_column" else 0.62)


@pytest.mark.parametrize("name", METHODS)
def test_misuse_is_refused(name):
    with pytest.raises(NotFittedError):
        learner(name).decision_function(EVIDENCE)
    for labels in (KNOWN[1:], np.zeros(SIZE), MODULE):
        with pytest.raises(InputError, match="y needs"):
            learner(name).fit(EVIDENCE, labels)
    if "network" in METHODS[name].needs:
        with pytest.raises(InputError, match="needs a network"):
            learner(name).fit(np.eye(4), [1, 0, 1, 0])
