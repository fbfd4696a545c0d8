"""Embed a file's proteins with ESM-2, once for all studies."""

from genelore.config.excerpts import from_excerpt
from genelore.config.features import Feature
from genelore.inputs.features import embed_sequences
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    feature = from_excerpt(Feature, snakemake.params.settings)
    embed_sequences(feature, snakemake.params.files).save(snakemake.output[0])
