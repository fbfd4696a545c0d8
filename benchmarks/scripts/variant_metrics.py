"""Judge PUDI's variants over all folds."""

from benchmarks.disease_variants import variant_metrics
from genelore.runs.jobs import logged
from genelore.storage import load_arrays
from genelore.studies.disease.data import DiseaseData
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    folds = [load_arrays(path) for path in snakemake.input.folds]
    write_table(variant_metrics(DiseaseData.load(snakemake.input.data), folds), snakemake.output[0])
