"""The keys of a study that each step reads.

A job gets only this excerpt, and reruns when it changes. Studies with the same excerpt share what was read.
"""

import json
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from genelore.config.common import files_in

Section = TypeVar("Section", bound=BaseModel)

_EVIDENCE_KEYS = ("ontology", "annotations", "evidence", "features", "id_maps", "read_as")
FUNCTION_INPUT_KEYS = (
    *(*_EVIDENCE_KEYS, "arff", "evaluation.later_annotations", "evaluation.groups"),
    *("taxon", "taxonomy", "taxon_constraints", "reference", "trust_taxon"),
)
PROTEOME_KEYS = ("features", "annotations", "taxon", "taxonomy")
REFERENCE_KEYS = ("reference", "ontology", "taxonomy", "taxon_constraints")
ANNOTATION_KEYS = ("aspects", "min_genes", "terms", "reference")
TERM_KEYS = (
    *("aspects", "min_genes", "terms"),
    *("evaluation.folds", "evaluation.holdout", "evaluation.later_annotations"),
)
GENOME_KEYS = (*_EVIDENCE_KEYS, "genes", "domain_names")
DISEASE_INPUT_KEYS = (
    *("known.genes", "known.gene_list", "known.associations", "known.sets"),
    *("titles", "phenotypes", "other_diseases", "negatives", "read_as"),
    *("evaluation.later_associations", "evaluation.later_phenotypes"),
)
KNOWN_GENE_KEYS = ("known", "evaluation.folds", "evaluation.draws")
CANDIDATE_KEYS = ("candidates", "coordinates", "genome_build", "read_as")
PATIENT_KEYS = (*CANDIDATE_KEYS, "patient", "patients")


def excerpt(study: BaseModel, keys: Iterable[str]) -> str:
    """The values of `keys`, as JSON."""
    return to_json(_values(study, keys), by_alias=True, exclude_none=True).decode()


def excerpt_files(study: BaseModel, keys: Iterable[str]) -> list[str]:
    return files_in(_values(study, keys))


def from_excerpt(kind: type[Section], text: str) -> Section:
    """A study that has only the excerpt's keys. Reading another fails, so no result hangs on one unnoticed."""
    study = _empty(kind)
    for key, value in json.loads(text).items():
        _set(study, key, value)
    return study


def _values(study: BaseModel, keys: Iterable[str]) -> dict[str, Any]:
    return {key: attrgetter(key)(study) for key in keys}


def _empty(kind: type[Section]) -> Section:
    section = kind.model_construct()
    vars(section).clear()
    return section


def _set(section: BaseModel, key: str, value: Any) -> None:
    name, _, inner_key = key.partition(".")
    kind: Any = type(section).model_fields[name].annotation
    if inner_key:
        _set(vars(section).setdefault(name, _empty(kind)), inner_key, value)
    else:
        vars(section)[name] = TypeAdapter(kind).validate_python(value)
