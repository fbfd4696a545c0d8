"""Draw a function study's figures and write its section of the report."""

import json
from pathlib import Path

from genelore.function.registry import METHODS
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.runs.jobs import logged
from genelore.studies.function.data import FunctionData
from genelore.studies.function.lookup import Lookup

with logged(snakemake.log[0]):
    folder, params = Path(snakemake.input.metrics).parent, snakemake.params
    study = Study(params.name, folder, json.loads(params.settings), METHODS, params.files)
    section = function_section(
        study, FunctionData.load(snakemake.input.data), Lookup.load(snakemake.input.lookup[0])
    )
    section.save(snakemake.output.section, snakemake.output.figures)
