import re

import pytest
import yaml

from genelore.config.common import files_in, folder_name
from genelore.config.model import load_config
from genelore.config.reference import generated_files
from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE

STUDY = {"annotations": "a.gaf", "features": {"expression": {"table": "a.tsv"}}}


@pytest.fixture
def load(tmp_path):
    for name in ("a.gaf", "a.tsv", "annotations.gaf", "proteome.fasta"):
        (tmp_path / name).touch()

    def load_text(text):
        (tmp_path / "config.yaml").write_text(text if isinstance(text, str) else yaml.dump(text))
        return load_config(tmp_path / "config.yaml")

    return load_text


def test_a_table_and_a_gaf_are_a_whole_study(load, tmp_path):
    config = load({"function": {"mine": STUDY}})
    assert set(files_in(config)) == {str(tmp_path / "a.gaf"), str(tmp_path / "a.tsv"), "source:go-current"}
    assert [method.name for method in config.function["mine"].methods] == [
        "ensemble",
        "frequency",
        "nearest_neighbours",
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"min_gene": 5}, "function.mine: unknown key 'min_gene'. Did you mean 'min_genes'?"),
        ({"annotations": "b.gaf"}, "function.mine.annotations: there is no file"),
        ({"ontology": "source:go-2022-05-17"}, "Did you mean go-2022-05-16"),
        ({"methods": ["tpr"]}, "Did you mean 'tpr_dag'?"),
        ({"methods": [{"method": "flat", "rebalanse": "none"}]}, "Did you mean 'rebalance'?"),
        ({"methods": [{"method": "flat", "rebalance": "smoat"}]}, "flat.rebalance: Input should be 'smote'"),
        ({"methods": ["flat", "flat"]}, "share a folder"),
        ({"methods": [{"name": "frequency", "method": "flat"}]}, "another method's name"),
        ({"methods": ["neighbour_vote"]}, "needs a network"),
        ({"features": {"x": {"table": "a.tsv", "network": "a.tsv"}}}, "exactly one of"),
        ({"evaluation": {"folds": 3, "holdout": 0.2}}, "only one of"),
        ({"evaluation": {"groups": "paralog"}}, "there is no file"),
        ({"evidence": "experimantal"}, "Did you mean 'experimental'?"),
        ({"aspects": ["biological"]}, "'process', 'function' or 'component'"),
        ({"ontology": "https://data.omim.org/downloads/s3cret/morbidmap.txt"}, "in place of the key"),
        ({"ontology": "https://me:s3cret@example.org/go.obo"}, "holds a password"),
    ],
)
def test_a_mistake_is_named_with_its_cure(load, change, message):
    with pytest.raises(InputError, match=re.escape(message)) as refusal:
        load({"function": {"mine": STUDY | change}})
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "key: value"),
        ("seed: 1", "no study"),
        ("seed: 1\nseed: 2", "line 2.*given twice"),
        ("a:\n\tb", "line 2"),
    ],
)
def test_a_broken_file_is_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize("name", ["../up", "..", "/etc", "a/b", "{x}", "$(ls)", "<b>", "-rf", "a'b", "a\nb"])
def test_no_name_leaves_the_results_folder(name):
    assert re.fullmatch(r"\w[\w .+-]*", folder_name(name))


@pytest.mark.parametrize("path", sorted((PIPELINE / "config").rglob("*.yaml")), ids=lambda path: path.name)
def test_shipped_configs_are_valid(load, path):
    assert files_in(load(path.read_text()))


def test_the_schema_and_the_reference_are_up_to_date():
    assert [path.name for path, text in generated_files().items() if path.read_text() != text] == []
