"""Write one disease benchmark table."""

from genelore.benchmarks import disease_tables
from genelore.jobs import logged
from genelore.storage import write_table

with logged(snakemake.log[0]):
    table = getattr(disease_tables, snakemake.wildcards.table)(list(snakemake.input.results))
    write_table(table, snakemake.output[0], float_format="%.4g")
