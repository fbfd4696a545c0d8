"""Preparing a study in this process, without the workflow: for notebooks and `genelore check`."""

import tempfile
from collections.abc import Callable
from functools import cache, partial

from genelore.config.features import Feature
from genelore.config.function import FunctionStudy
from genelore.features.evidence import Evidence
from genelore.features.reading import read_evidence
from genelore.ledger import Ledger
from genelore.ontology.loading import load_ontology
from genelore.sources.fetch import fetch
from genelore.studies.function.data import FunctionData
from genelore.studies.function.files import function_files
from genelore.studies.function.preparation import prepare
from genelore.studies.inputs import save_parsed


def function_study(study: FunctionStudy, seed: int = 0) -> tuple[FunctionData, Evidence, dict[str, Ledger]]:
    with tempfile.TemporaryDirectory() as scratch:
        return prepare(study.data_settings, function_files(study, *scratch_parsers(scratch)), seed)


def scratch_parsers(
    scratch: str,
) -> tuple[Callable[[str], str], Callable[[str], str], Callable[[Feature], str]]:
    """Stand-ins for the workflow's download, ontology and feature rules, which write under `scratch`."""

    def parsed(read: Callable, reference: str) -> str:
        ledger, folder = Ledger(), tempfile.mkdtemp(dir=scratch)
        save_parsed(read(fetch(reference), ledger), ledger, folder)
        return folder

    @cache
    def parsed_feature(description: str) -> str:
        feature = Feature.model_validate_json(description)
        return parsed(partial(read_evidence, feature.kind, **feature.options), feature.file)

    return (
        lambda reference: str(fetch(reference)),
        cache(partial(parsed, load_ontology)),
        lambda feature: parsed_feature(feature.model_dump_json()),
    )
