"""Put the metrics of a study's methods in one table."""

from genelore.runs.jobs import logged
from genelore.studies.function.held_out import function_metrics
from genelore.tsv import read_result, write_table

with logged(snakemake.log[0]):
    by_method = dict(zip(snakemake.params.methods, map(read_result, snakemake.input), strict=True))
    write_table(function_metrics(by_method), snakemake.output[0])
