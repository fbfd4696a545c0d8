"""Judge Xu's method with every number of neighbours."""

from genelore.benchmarks.disease_variants import xu_metrics
from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome

with logged(snakemake.log[0]):
    files = snakemake.input
    write_table(
        xu_metrics(DiseaseData.load(files.data), Genome(files.genome).evidence()), snakemake.output[0]
    )
