"""Turn a genome's evidence into the columns of the linear models, once for all studies on it."""

from genelore.disease.design import build_design
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    genome = Genome.load(snakemake.input.genome)
    build_design(genome.evidence, genome.hierarchy).save(snakemake.output[0])
