"""Bring all evidence onto the genes to rank."""

from genelore.runs.jobs import logged
from genelore.studies.disease.assembly import build_genome

with logged(snakemake.log[0]):
    params = snakemake.params
    build_genome(dict(snakemake.input.items()), params.features, params.evidence, snakemake.output[0])
