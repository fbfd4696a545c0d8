"""Read a reference, unless the cache has it."""

from pathlib import Path

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.inputs.proteome import Proteome
from genelore.runs.jobs import logged
from genelore.runs.reference_cache import link_cached
from genelore.studies.reference.building import read_reference

with logged(snakemake.log[0]):
    params = snakemake.params
    study = from_excerpt(FunctionStudy, params.settings)
    without = Proteome.load(snakemake.input.proteome).taxon.species.id if params.without_own_species else None
    beside_taxonomy = sorted(Path(params.files[study.taxonomy]).parent.glob("*.dmp"))
    link_cached(
        snakemake.output[0],
        [*params.files.values(), *beside_taxonomy],
        [study.reference.evidence, len(study.reference.annotations), without, params.code],
        lambda path: read_reference(study, params.files, without).save(path),
    )
