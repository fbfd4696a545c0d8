"""Write where PUDI put each unlabeled gene, in each of the models that were judged."""

from genelore.runs.jobs import logged
from genelore.studies.disease.scores import Scores, partition_unlabeled
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    write_table(partition_unlabeled(Scores.load(snakemake.input.scores)), snakemake.output[0])
