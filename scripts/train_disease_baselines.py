"""Fit a study's baselines on each training set of a stage, and score the genes outside it."""

from pathlib import Path

from genelore.disease.design import Design
from genelore.inputs.genome import load_evidence
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.training import train_disease_baselines

with logged(snakemake.log[0]):
    evidence, hierarchy = load_evidence(snakemake.input.genome)
    data = DiseaseData.load(snakemake.input.data)
    Design.load(snakemake.input.design, evidence, hierarchy)
    baselines = train_disease_baselines(
        snakemake.params.methods, data, evidence, hierarchy, snakemake.wildcards.stage
    )
    for method, scores in baselines.items():
        scores.save(Path(snakemake.output[0], method))
