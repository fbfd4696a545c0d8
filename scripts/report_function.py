"""Draw a function study's figures and write its section of the report."""

from genelore.function.registry import BASELINES
from genelore.jobs import logged
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.studies.function.data import FunctionData

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    study = Study.of(params.name, params.settings, BASELINES, files.metrics, files.provenance)
    section = function_section(study, FunctionData.load(files.data))
    section.save(snakemake.output.section, snakemake.output.figures)
