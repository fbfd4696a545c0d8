"""A study's first steps in this process, without the workflow: for notebooks."""

from pydantic import BaseModel

from genelore.config.common import files_in
from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.features.evidence import Evidence
from genelore.inputs.clues import Files
from genelore.inputs.function import read_function_inputs
from genelore.inputs.ledgers import Ledgers
from genelore.sources.fetch import fetch
from genelore.studies.function.data import FunctionData
from genelore.studies.function.selection import select_terms


def function_study(study: FunctionStudy, seed: int = 0) -> tuple[FunctionData, Evidence, Ledgers]:
    """The labels and folds, the evidence, and the account of the inputs, for a study of a loaded config."""
    if study.reference:
        raise InputError(
            "a study with a reference runs only in the workflow. Read its results with load_results."
        )
    inputs = read_function_inputs(study, fetch_files(study))
    data, ledgers = select_terms(study, inputs, seed)
    return data, inputs.evidence, ledgers


def fetch_files(study: BaseModel) -> Files:
    return {file: str(fetch(file)) for file in files_in(study)}
