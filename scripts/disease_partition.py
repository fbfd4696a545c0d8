"""Write where PUDI puts each unlabeled gene."""

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.partitions import partition_table

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    evidence = Genome(files.genome).evidence(files.get("similarity"))
    table = partition_table(params.options, DiseaseData.load(files.data), evidence, params.stage)
    write_table(table, snakemake.output[0])
