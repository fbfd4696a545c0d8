"""Fit one method on each training set of a stage, and score the genes outside it."""

from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.training import save_scores, score_genes

with logged(snakemake.log[0]):
    files, params, genome = snakemake.input, snakemake.params, Genome(snakemake.input.genome)
    data, evidence = DiseaseData.load(files.data), genome.evidence(files.get("similarity"))
    scores, tables = score_genes(
        params.method, params.options, data, evidence, genome.hierarchy(), snakemake.wildcards.stage
    )
    save_scores(scores, tables, snakemake.output[0])
