"""Fit one method on each training set of a stage, and score the genes outside it."""

from genelore.disease.design import Design
from genelore.disease.registry import METHODS
from genelore.inputs.genome import Genome
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.similarity import term_similarity
from genelore.studies.disease.training import train_disease_method

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    genome, data = Genome.load(files.genome), DiseaseData.load(files.data)
    if files.design:
        Design.load(files.design, genome.evidence, genome.hierarchy)
    evidence = term_similarity(genome) if METHODS[params.method].uses_similarity else genome.evidence
    scores = train_disease_method(
        params.method, params.options, data, evidence, genome.hierarchy, snakemake.wildcards.stage
    )
    scores.save(snakemake.output[0])
