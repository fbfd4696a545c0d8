"""Work out each gene's Wang similarity to each GO term."""

from genelore.disease.pudi_features import similarity_blocks
from genelore.features.evidence import Evidence
from genelore.runs.jobs import logged
from genelore.studies.disease.genome import Genome

with logged(snakemake.log[0]):
    genome = Genome(snakemake.input.genome)
    evidence = genome.evidence()
    Evidence.of(evidence.genes, similarity_blocks(evidence, genome.hierarchy())).save(snakemake.output[0])
