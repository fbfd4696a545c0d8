"""The DTAI benchmarks as studies."""

from genelore.config.function import FunctionStudy
from genelore.features.evidence import Evidence
from genelore.inputs.function import read_function_inputs
from genelore.sources.fetch import fetch
from genelore.studies.function.data import FunctionData
from genelore.studies.function.selection import select_terms


def arff_files(name: str) -> dict[str, str]:
    return {part: str(fetch(f"source:{name}.{part}")) for part in ("train", "valid", "test")}


def arff_study(files: dict[str, str], **settings: object) -> tuple[FunctionData, Evidence]:
    study = FunctionStudy.model_validate({"arff": files, **settings})
    inputs = read_function_inputs(study, {file: file for file in files.values()})
    data, _ = select_terms(study, inputs, seed=0)
    return data, inputs.evidence
