"""Fit a baseline on each fold, and write and evaluate its held-out scores."""

from genelore.features.evidence import Evidence
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.storage import write_parquet
from genelore.studies.function.baselines import evaluate_function_baseline
from genelore.studies.function.data import FunctionData
from genelore.studies.function.held_out import held_out_scores
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    params, job = snakemake.params, snakemake.wildcards
    data, evidence = FunctionData.load(snakemake.input.data), Evidence.load(snakemake.input.evidence)
    seeds = {int(fold): derive_seed(params.seed, job.study, fold) for fold in params.folds}
    folds, tables = evaluate_function_baseline(data, evidence, job.method, params.options, seeds, params.seed)
    write_parquet(held_out_scores(data, folds), snakemake.output.held_out)
    for name, table in tables.items():
        write_table(table, snakemake.output[name])
