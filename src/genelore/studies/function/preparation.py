"""A function study's files become its labels, folds and evidence."""

from collections.abc import Mapping
from typing import Any

from genelore.config.function import FunctionStudy
from genelore.features.evidence import Evidence
from genelore.ledger import Ledger
from genelore.studies.function.data import FunctionData
from genelore.studies.function.from_annotations import prepare_study
from genelore.studies.function.from_arff import prepare_arff


def prepare(
    settings: str, files: Mapping[str, Any], seed: int
) -> tuple[FunctionData, Evidence, dict[str, Ledger]]:
    """`settings` is the study's `data_settings`."""
    study = FunctionStudy.model_validate_json(settings)
    if study.arff:
        return prepare_arff(files, list(study.aspects or []), study.min_genes or 0)
    return prepare_study(study, files, seed)
