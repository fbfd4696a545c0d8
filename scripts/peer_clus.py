"""Run Clus and our tree on one benchmark set."""

from genelore.benchmarks.clus_peer import compare_with_clus
from genelore.jobs import logged
from genelore.storage import write_table

with logged(snakemake.log[0]):
    files = dict(snakemake.input.items())
    jar = files.pop("jar")
    write_table(compare_with_clus(snakemake.wildcards.study, files, jar), snakemake.output[0])
