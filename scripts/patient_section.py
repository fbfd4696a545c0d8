"""Write the section of the report on a study's patients."""

import json
from pathlib import Path

from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.report.patient_section import patient_section
from genelore.report.study import Study
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    folder, params = Path(snakemake.input.metrics).parent, snakemake.params
    study = Study(params.name, folder, json.loads(params.settings), {}, params.files)
    genome, inputs = Genome.load(snakemake.input.genome), DiseaseInputs.load(snakemake.input.disease_inputs)
    section = patient_section(study, genome.genes, genome.mapper, inputs.links["known"])
    section.save(snakemake.output[0], folder)
