"""Search a reference with a study's proteins, or with its own sample unless the cache has that."""

from genelore.function.reference.homologs import search_homologs
from genelore.function.reference.proteins import Reference
from genelore.runs.jobs import logged
from genelore.runs.reference_cache import link_cached
from genelore.sources.diamond import search_version
from genelore.storage import load_arrays

with logged(snakemake.log[0]):
    params, reference = snakemake.params, Reference.load(snakemake.input.reference)

    def search(proteins, path):
        search_homologs(proteins, reference.sequences, params.search, snakemake.threads).save(path)

    if snakemake.wildcards.proteins == "proteome":
        search(load_arrays(snakemake.input.proteome)["sequences"], snakemake.output[0])
    else:
        link_cached(
            snakemake.output[0],
            [snakemake.input.reference],
            [search_version(params.search), params.code],
            lambda path: search(reference.sequences[reference.sample], path),
        )
