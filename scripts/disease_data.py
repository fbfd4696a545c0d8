"""Narrow a disease study's known genes and draw its folds."""

from genelore.config.disease import DiseaseEvaluation
from genelore.config.known_genes import KnownGenes
from genelore.runs.jobs import logged
from genelore.seeds import derive_seed
from genelore.storage import write_table
from genelore.studies.disease.preparation import prepare

with logged(snakemake.log[0]):
    params, folder = snakemake.params, snakemake.wildcards.study
    data, known, inputs = prepare(
        folder,
        params.study,
        KnownGenes.model_validate_json(params.known),
        DiseaseEvaluation.model_validate_json(params.evaluation),
        dict(snakemake.input.items()),
        derive_seed(params.seed, folder),
    )
    data.save(snakemake.output.data)
    write_table(known, snakemake.output.known)
    known.to_parquet(snakemake.output.links)
    inputs.to_parquet(snakemake.output.inputs)
