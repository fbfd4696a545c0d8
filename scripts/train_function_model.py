"""Fit a study's first method on all annotated genes, score the others, and save the model."""

from genelore.features.evidence import Evidence
from genelore.function.saved_model import save_model
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.studies.function.data import UNANNOTATED_FOLD, FunctionData
from genelore.studies.function.training import train_function_model

with logged(snakemake.log[0]):
    params, study = snakemake.params, snakemake.wildcards.study
    data, evidence = FunctionData.load(snakemake.input.data), Evidence.load(snakemake.input.evidence)
    seed = derive_seed(params.seed, study, UNANNOTATED_FOLD)
    scores, model = train_function_model(
        data, evidence, params.method, params.options, seed, snakemake.threads
    )
    scores.save(snakemake.output.scores)
    save_model(model, snakemake.output.model, {"study": study, "features": params.features})
