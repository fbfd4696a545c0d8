"""Gather a fold's per-term scores and correct them over the hierarchy."""

import numpy as np

from genelore.jobs import logged
from genelore.studies.function.data import FunctionData
from genelore.studies.function.per_term import corrected_scores

with logged(snakemake.log[0]):
    data, batches = (
        FunctionData.load(snakemake.input.data),
        [np.load(path) for path in snakemake.input.batches],
    )
    corrected_scores(data, snakemake.params.method, int(snakemake.wildcards.fold), batches).save(
        snakemake.output[0]
    )
