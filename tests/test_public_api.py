"""What users import, now and in the manual of version 0.1.0."""

import subprocess
import sys

import numpy as np
from made_up_project import FUNCTION_STUDY, GENES, write_project

import genelore


def test_every_public_name_is_found_and_documented():
    assert all(getattr(genelore, name).__doc__ for name in genelore.__all__)
    assert genelore.FunctionEnsemble is not genelore.DiseaseEnsemble


def test_importing_genelore_imports_nothing_heavy():
    code = "import sys, genelore; assert not {'numpy', 'pydantic'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_function_code_of_the_first_manual(tmp_path):
    from genelore.evaluation.cafa import cafa_metrics
    from genelore.evaluation.hierarchical import hierarchical_metrics
    from genelore.function.corrections import node_interaction
    from genelore.function.ensemble.learner import Ensemble
    from genelore.function.saved_model import load_model, save_model
    from genelore.ontology.hierarchy import Hierarchy

    hierarchy = Hierarchy.from_edges(
        ["transport", "ion transport", "repair"], [("ion transport", "transport")]
    )
    X = np.random.default_rng(0).normal(size=(300, 5))
    y = np.column_stack([X[:, 0] > 0, X[:, 0] > 1, X[:, 0] <= 0])

    model = Ensemble(hierarchy).fit(X[:200], y[:200])
    scores = model.predict_proba(X[200:])
    assert cafa_metrics(y[200:], scores)["fmax"] > 0.9
    assert hierarchical_metrics(y[200:], model.predict(X[200:]))["h_f1_micro"] > 0.9
    parent, child, _ = node_interaction(hierarchy, np.array([[0.3, 0.9, 0.1]]))[0]
    assert child <= parent

    save_model(model, tmp_path / "model.npz", {"study": "mine"})
    loaded, metadata = load_model(tmp_path / "model.npz")
    assert metadata["study"] == "mine" and np.allclose(loaded.predict_proba(X[200:]), scores)


def test_the_disease_code_of_the_first_manual():
    from sklearn.model_selection import cross_val_predict

    from genelore.disease.ensemble import Ensemble as DiseaseEnsemble
    from genelore.evaluation.ranking import auroc

    X = np.random.default_rng(0).normal(size=(300, 5))
    known = (X[:, 1] > 1).astype(int)
    held_out = cross_val_predict(DiseaseEnsemble(), X, known, cv=3, method="decision_function")
    assert auroc(known, held_out) > 0.9


def test_a_study_from_a_config_as_in_the_first_manual(tmp_path):
    from genelore.config.model import load_config
    from genelore.studies.direct import function_study

    config = load_config(write_project(tmp_path, function={"name": FUNCTION_STUDY}))
    data, evidence, ledgers = function_study(config.function["name"])
    assert data.labels.shape == (len(GENES), 7) and set(data.fold) == {0, 1, 2, 3}
    assert evidence[:10].blocks["links"].values.shape == (len(GENES), len(GENES))
    assert ledgers["study"].counts["terms kept"] == 7
