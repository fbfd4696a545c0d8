import pytest
from made_up_project import DISEASE_STUDY, FUNCTION_STUDY, write_project

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.studies.check import check_studies


@pytest.mark.parametrize(
    ("task", "method", "limit"),
    [
        ("function", "tpr_dag", "function.per_term.MOST_SVM_GENES"),
        ("disease", "pudi", "disease.svm.MAX_GENES"),
        ("disease", "xu", "disease.network.MOST_TOPOLOGY_GENES"),
    ],
)
def test_a_quadratic_method_is_refused_without_training(tmp_path, monkeypatch, task, method, limit):
    study = {"function": FUNCTION_STUDY, "disease": DISEASE_STUDY}[task] | {"methods": [method]}
    config = load_config(write_project(tmp_path, **{task: {"study": study}}))
    assert len(list(check_studies(config))) == 1
    monkeypatch.setattr(f"genelore.{limit}", 5)
    with pytest.raises(InputError, match="ensemble"):
        list(check_studies(config))
