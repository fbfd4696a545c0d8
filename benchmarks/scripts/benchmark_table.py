"""Write one benchmark table."""

from benchmarks.tables import benchmark_table
from genelore.runs.jobs import logged
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    table = benchmark_table(snakemake.wildcards.table, list(snakemake.input.results))
    write_table(table, snakemake.output[0], float_format="%.4g")
