"""Write where PUDI put each unlabeled gene, in each of the models that were judged."""

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.scores import Scores

with logged(snakemake.log[0]):
    write_table(Scores.load(snakemake.input.scores).tables["partition"], snakemake.output[0])
