"""Work out what is the same for every patient: the diseases' profiles, and how genes resemble each other."""

from genelore.disease.design import Design
from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged
from genelore.studies.disease.patients import prepare_for_patients

with logged(snakemake.log[0]):
    genome, inputs = Genome.load(snakemake.input.genome), DiseaseInputs.load(snakemake.input.disease_inputs)
    Design.load(snakemake.input.design, genome.evidence, genome.hierarchy)
    prepare_for_patients(genome, inputs).save(snakemake.output[0])
