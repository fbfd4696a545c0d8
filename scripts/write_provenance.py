"""Record the config, the inputs and the software of a run, or of one study."""

import json

from genelore.runs.jobs import logged
from genelore.runs.provenance import write_provenance

with logged(snakemake.log[0]):
    files = dict(zip(snakemake.params.references, snakemake.input.files, strict=True))
    write_provenance(json.loads(snakemake.params.config), files, snakemake.output[0])
