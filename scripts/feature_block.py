"""Turn one evidence file into feature blocks, once for all studies."""

from genelore.features.reading import read_evidence
from genelore.ledger import Ledger
from genelore.runs.jobs import logged
from genelore.studies.inputs import save_parsed

with logged(snakemake.log[0]):
    ledger = Ledger()
    evidence = read_evidence(snakemake.params.kind, snakemake.input.file, ledger, **snakemake.params.options)
    save_parsed(evidence, ledger, snakemake.output[0])
