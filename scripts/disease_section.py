"""Draw a disease study's figures and write its section of the report."""

import json
from pathlib import Path

from genelore.disease.registry import METHODS
from genelore.inputs.genome import load_genes, load_mapper
from genelore.report.disease_section import disease_section
from genelore.report.study import Study
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    folder, params = Path(snakemake.input.metrics).parent, snakemake.params
    study = Study(params.name, folder, json.loads(params.settings), METHODS, params.files)
    genome = snakemake.input.genome
    section = disease_section(study, load_genes(genome), load_mapper(genome), params.is_one_of_many)
    section.save(snakemake.output.section, snakemake.output.figures)
