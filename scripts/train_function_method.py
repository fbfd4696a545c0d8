"""Fit one method outside a fold and score the fold."""

from pkgutil import resolve_name

from genelore.features.evidence import Evidence
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.studies.function.data import FunctionData
from genelore.studies.function.training import train_function_method

with logged(snakemake.log[0]):
    params, fold = snakemake.params, int(snakemake.wildcards.fold)
    data, evidence = FunctionData.load(snakemake.input.data), Evidence.load(snakemake.input.evidence)
    seed = derive_seed(params.seed, snakemake.wildcards.study, fold)
    scores, learner = train_function_method(
        data, evidence, params.method, params.options, fold, seed, snakemake.threads
    )
    scores.save(snakemake.output[0])
    if params.model_features:
        # By name, so that the ensemble's code is no part of the other methods' code version.
        save_model = resolve_name("genelore.function.saved_model:save_model")
        metadata = {"study": snakemake.wildcards.study, "features": params.model_features}
        save_model(learner, f"{snakemake.output[0]}/model.npz", metadata)
