"""Read the proteins that a study scores against its reference, and look up their taxon."""

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.inputs.proteome import read_proteome
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    study = from_excerpt(FunctionStudy, snakemake.params.settings)
    read_proteome(study, snakemake.params.files).save(snakemake.output[0])
