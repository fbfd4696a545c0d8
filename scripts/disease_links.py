"""Read a file of genes or gene-disease links, and match its genes."""

from genelore.ledger import Ledger
from genelore.runs.jobs import logged
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.links import read_links
from genelore.studies.inputs import save_parsed

with logged(snakemake.log[0]):
    files, ledger = snakemake.input, Ledger()
    links = read_links(files.file, files.get("titles"), snakemake.params.sets, Genome(files.genome), ledger)
    save_parsed(links, ledger, snakemake.output[0])
