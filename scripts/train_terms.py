"""Train a batch of per-term classifiers and score one fold with them."""

import numpy as np

from genelore.features.evidence import Evidence
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.studies.function.data import FunctionData
from genelore.studies.function.per_term import train_terms

with logged(snakemake.log[0]):
    job = snakemake.wildcards
    data, evidence = FunctionData.load(snakemake.input.data), Evidence.load(snakemake.input.evidence)
    first = data.term_labels.index(job.term)
    terms = range(first, min(first + int(job.batch), len(data.hierarchy)))
    seed = derive_seed(snakemake.params.seed, job.study, job.fold)
    np.save(
        snakemake.output[0],
        train_terms(data, evidence, snakemake.params.options, int(job.fold), terms, seed),
    )
