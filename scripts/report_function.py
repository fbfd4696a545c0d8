"""Draw a function study's figures and write its section of the report."""

import json
from pathlib import Path

from genelore.function.registry import BASELINES
from genelore.jobs import logged
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.studies.function.data import FunctionData

with logged(snakemake.log[0]):
    study = Study(
        snakemake.params.name,
        Path(snakemake.input.metrics).parent,
        json.loads(snakemake.params.settings),
        BASELINES,
        json.loads(Path(snakemake.input.provenance).read_text()),
    )
    section = function_section(study, FunctionData.load(snakemake.input.data))
    section.save(snakemake.output.section, snakemake.output.figures)
