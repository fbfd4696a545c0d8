"""Judge Xu's method with every number of neighbours."""

from benchmarks.disease_variants import xu_metrics
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    files = snakemake.input
    write_table(
        xu_metrics(DiseaseData.load(files.data), Genome.load(files.genome).evidence), snakemake.output[0]
    )
