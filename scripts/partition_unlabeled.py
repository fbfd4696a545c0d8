"""Write where PUDI puts each unlabeled gene."""

from genelore.features.evidence import Evidence
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.partitions import partition_unlabeled

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    evidence = Evidence.load(files.similarity) if files.similarity else Genome.load(files.genome).evidence
    table = partition_unlabeled(params.options, DiseaseData.load(files.data), evidence, params.stage)
    write_table(table, snakemake.output[0])
