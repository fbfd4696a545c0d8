import pytest
from made_up_project import DISEASE_STUDY, FUNCTION_STUDY, write_project

from genelore.config.model import load_config
from genelore.disease import registry as disease_registry
from genelore.errors import InputError
from genelore.function import registry as function_registry
from genelore.traits import NEEDS, Traits


@pytest.mark.parametrize(
    ("task", "registry", "study"),
    [("function", function_registry, FUNCTION_STUDY), ("disease", disease_registry, DISEASE_STUDY)],
)
def test_a_baseline_joins_the_studies_that_have_what_it_needs(tmp_path, monkeypatch, task, registry, study):
    def methods(**keys):
        config = load_config(write_project(tmp_path, **{task: {"s": study | keys}}))
        return [method.name for method in getattr(config, task)["s"].methods]

    assert {need for traits in registry.METHODS.values() for need in traits.needs} <= set(NEEDS)
    monkeypatch.setitem(registry.METHODS, "new", Traits("some:Class", "", needs=("table",), baseline=True))
    network_only = {"links": study["features"]["links"]}
    assert "new" in methods() and "new" not in methods(features=network_only)
    with pytest.raises(InputError, match="new needs a table among the features"):
        methods(features=network_only, methods=["new"])
