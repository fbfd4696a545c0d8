"""Gather a fold's per-term scores and correct them over the hierarchy."""

import numpy as np

from genelore.runs.jobs import logged
from genelore.studies.function.data import FunctionData
from genelore.studies.function.per_term import correct_terms

with logged(snakemake.log[0]):
    data, fold = FunctionData.load(snakemake.input.data), int(snakemake.wildcards.fold)
    batches = [np.load(path) for path in snakemake.input.batches]
    correct_terms(data, snakemake.params.method, fold, batches).save(snakemake.output[0])
