"""The files that a function study reads. Kept free of heavy imports, for the Snakefile."""

from collections.abc import Callable
from typing import Any

from genelore.config.features import Feature
from genelore.config.function import FunctionStudy


def function_files(
    study: FunctionStudy,
    local: Callable[[str], str],
    parsed_ontology: Callable[[str], str],
    parsed_feature: Callable[[Feature], str],
) -> dict[str, Any]:
    """By role. The three functions say where a plain file, a parsed ontology and a parsed feature are."""
    if study.arff:
        return {part: local(file) for part, file in study.arff.model_dump(exclude_none=True).items()}
    plain = {
        "annotations": study.annotations,
        "later_annotations": study.evaluation.later_annotations,
        "groups": study.evaluation.group_file,
    }
    return {
        "ontology": parsed_ontology(str(study.ontology)),
        "features": [parsed_feature(feature) for feature in study.features.values()],
        "id_maps": [local(file) for file in study.id_maps],
        **{name: local(file) for name, file in plain.items() if file},
    }
