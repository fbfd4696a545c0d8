"""Fit one method on each training set of a stage, and score the genes outside it."""

from genelore.disease.design import Design
from genelore.disease.registry import METHODS
from genelore.inputs.genome import load_evidence
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.similarity import term_similarity
from genelore.studies.disease.training import train_disease_method

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    (evidence, hierarchy), data = load_evidence(files.genome), DiseaseData.load(files.data)
    if files.design:
        Design.load(files.design, evidence, hierarchy)
    if METHODS[params.method].uses_similarity:
        evidence = term_similarity(evidence, hierarchy)
    scores = train_disease_method(
        params.method, params.options, data, evidence, hierarchy, snakemake.wildcards.stage, params.explained
    )
    scores.save(snakemake.output[0])
