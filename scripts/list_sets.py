"""List the result folder of each set in a GMT file or class table."""

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.inputs.disease import DiseaseInputs
from genelore.runs.jobs import logged
from genelore.studies.disease.known_genes import list_sets
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    study = from_excerpt(DiseaseStudy, snakemake.params.settings)
    inputs = DiseaseInputs.load(snakemake.input.disease_inputs)
    write_table(list_sets(study, snakemake.wildcards.study, inputs), snakemake.output[0])
