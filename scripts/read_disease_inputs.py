"""Read a disease study's genes, links and phenotypes, once for all studies on the same files."""

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.inputs.disease import read_disease_inputs
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    study = from_excerpt(DiseaseStudy, snakemake.params.settings)
    inputs = read_disease_inputs(study, snakemake.params.files, Genome.load(snakemake.input.genome))
    inputs.save(snakemake.output[0])
