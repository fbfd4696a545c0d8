"""Put the metrics of a study's methods in one table."""

import pandas as pd

from genelore.runs.jobs import logged
from genelore.storage import read_result, write_table

with logged(snakemake.log[0]):
    tables = pd.concat(
        map(read_result, snakemake.input), keys=snakemake.params.methods, names=["method", None]
    )
    write_table(tables.reset_index("method"), snakemake.output[0])
