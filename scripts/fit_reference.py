"""Fit a reference's model, unless the cache has it."""

from pathlib import Path

from genelore.function.reference.homologs import Homologs
from genelore.function.reference.model import fit_reference
from genelore.function.reference.proteins import Reference
from genelore.runs.jobs import logged
from genelore.runs.reference_cache import link_cached

with logged(snakemake.log[0]):
    params, given = snakemake.params, snakemake.input

    def fit(path):
        reference, homologs = Reference.load(given.reference), Homologs.load(given.homologs)
        fit_reference(reference, homologs, params.embeddings, params.seed, snakemake.threads).save(path)

    weights = sorted(Path(params.embeddings).glob("*.*")) if params.embeddings else []
    link_cached(snakemake.output[0], [*given, *weights], [params.embeddings, params.seed, params.code], fit)
