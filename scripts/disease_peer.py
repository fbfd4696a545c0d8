"""Run one part of the disease side beside another tool."""

from genelore.benchmarks.disease_peers import bagging_table, svc_table, wang_table
from genelore.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome

with logged(snakemake.log[0]):
    files, peer = snakemake.input, snakemake.wildcards.peer
    if peer == "wang":
        table = wang_table(files.obo)
    else:
        compare = {"pudi_svm": svc_table, "bagging": bagging_table}[peer]
        table = compare(DiseaseData.load(files.data), Genome(files.genome).evidence(files.similarity))
    write_table(table, snakemake.output[0], float_format="%.4g")
