"""Turn a genome's evidence into the columns of the linear models, once for all studies on it."""

from genelore.disease.design import build_design
from genelore.inputs.genome import load_evidence
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    build_design(*load_evidence(snakemake.input.genome)).save(snakemake.output[0])
