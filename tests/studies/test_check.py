from argparse import Namespace

import pytest
from made_up_project import DISEASE_STUDY, FUNCTION_STUDY, write_project

from genelore.cli import check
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


def test_check_shows_how_each_file_was_read_and_ends_with_the_warnings(tmp_path, capsys):
    study = DISEASE_STUDY | {"candidates": ["GENE79", "NOPE1", "GENE80"]}
    check.run(Namespace(configfile=write_project(tmp_path, disease={"study": study}), verbose=False))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 45
    assert lines[-1] == "Warning: disease/study, candidates: genes left out: NOPE1 is not in the gene table"
    assert any(line.strip().startswith("gene = ") for line in lines)
    assert "first genes: GENE79, NOPE1, GENE80; 2 of 3 ids matched" in "\n".join(lines)
