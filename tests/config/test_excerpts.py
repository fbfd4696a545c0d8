import pytest
from made_up_project import DISEASE_STUDY, FUNCTION_STUDY, write_project

from genelore.config import excerpts
from genelore.config.excerpts import FUNCTION_INPUT_KEYS, excerpt, excerpt_files, from_excerpt
from genelore.config.model import load_config


@pytest.fixture
def load(tmp_path):
    def loaded(task="function", **keys):
        study = {"function": FUNCTION_STUDY, "disease": DISEASE_STUDY}[task] | keys
        return getattr(load_config(write_project(tmp_path, **{task: {"s": study}})), task)["s"]

    return loaded


def test_a_job_gets_its_keys_and_no_others(load):
    study = load(evaluation={"holdout": 0.2, "groups": "genes.tsv"})
    given = from_excerpt(type(study), excerpt(study, FUNCTION_INPUT_KEYS))
    assert given.features == study.features and given.evaluation.group_file == study.evaluation.groups
    assert not hasattr(given, "min_genes") and not hasattr(given.evaluation, "holdout")
    assert len(excerpt_files(study, FUNCTION_INPUT_KEYS)) == 5


def test_files_are_read_again_only_for_settings_that_reading_depends_on(load):
    def reading(**keys):
        return excerpt(load(**keys), FUNCTION_INPUT_KEYS)

    assert reading() == reading(min_genes=3, aspects="process", methods="flat", evaluation={"folds": 5})
    assert reading() != reading(evidence="all")
    # The first feature that has a gene gives it its name.
    assert reading() != reading(features=dict(reversed(FUNCTION_STUDY["features"].items())))


@pytest.mark.parametrize("task", ["function", "disease"])
def test_every_key_of_a_study_reaches_some_step(load, task):
    study = load(task)
    listed = {key for name, keys in vars(excerpts).items() if name.endswith("_KEYS") for key in keys}
    keys = {key for key, _ in study} | {f"evaluation.{key}" for key, _ in study.evaluation}
    assert keys - listed == {"methods", "evaluation"}
