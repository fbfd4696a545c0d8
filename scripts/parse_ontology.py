"""Parse an OBO file once for all studies."""

from genelore.ledger import Ledger
from genelore.ontology.loading import load_ontology
from genelore.runs.jobs import logged
from genelore.studies.inputs import save_parsed

with logged(snakemake.log[0]):
    ledger = Ledger()
    save_parsed(load_ontology(snakemake.input.obo, ledger), ledger, snakemake.output[0])
