"""Bring all evidence onto the genes to rank, once for all studies on the same files."""

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.inputs.features import Embedded
from genelore.inputs.genome_files import read_genome
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    embedded = {name: Embedded.load(folder) for name, folder in params.embedded.items()}
    genome = read_genome(from_excerpt(DiseaseStudy, params.settings), params.files, embedded)
    genome.save(snakemake.output[0])
