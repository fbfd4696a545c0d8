"""Write one benchmark table."""

from genelore.benchmarks import disease_tables, function_tables
from genelore.runs.jobs import logged
from genelore.storage import write_table

with logged(snakemake.log[0]):
    make = (vars(function_tables) | vars(disease_tables))[snakemake.wildcards.table]
    write_table(make(list(snakemake.input.results)), snakemake.output[0], float_format="%.4g")
