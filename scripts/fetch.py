"""Link a verified file from the mirror or the cache into the run."""

from pathlib import Path

from genelore.runs.jobs import logged
from genelore.sources.fetch import fetch

with logged(snakemake.log[0]):
    Path(snakemake.output[0]).symlink_to(fetch(snakemake.params.reference))
