"""Join side-by-side runs into one table."""

import pandas as pd

from genelore.jobs import logged
from genelore.storage import read_result, write_table

with logged(snakemake.log[0]):
    write_table(pd.concat(map(read_result, snakemake.input)), snakemake.output[0], float_format="%.4g")
