"""Draw a disease study's figures and write its section of the report."""

from genelore.disease.registry import BASELINES
from genelore.jobs import logged
from genelore.report.disease_section import disease_section
from genelore.report.study import Study

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    study = Study.of(params.name, params.settings, BASELINES, files.metrics, files.provenance)
    disease_section(study).save(snakemake.output.section, snakemake.output.figures)
