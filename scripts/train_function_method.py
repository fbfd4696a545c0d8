"""Fit one method outside a fold and score the fold."""

from genelore.features.evidence import Evidence
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.studies.function.data import FunctionData
from genelore.studies.function.training import train_function_method

with logged(snakemake.log[0]):
    params, fold = snakemake.params, int(snakemake.wildcards.fold)
    data, evidence = FunctionData.load(snakemake.input.data), Evidence.load(snakemake.input.evidence)
    seed = derive_seed(params.seed, snakemake.wildcards.study, fold)
    scores, _ = train_function_method(
        data, evidence, params.method, params.options, fold, seed, snakemake.threads
    )
    scores.save(snakemake.output[0])
