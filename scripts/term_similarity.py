"""Work out each gene's Wang similarity to each GO term."""

from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged
from genelore.studies.disease.similarity import term_similarity

with logged(snakemake.log[0]):
    term_similarity(Genome.load(snakemake.input.genome)).save(snakemake.output[0])
