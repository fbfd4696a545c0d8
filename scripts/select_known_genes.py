"""Narrow a disease study's known genes, and draw its folds."""

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import save_ledgers
from genelore.runs.jobs import logged
from genelore.studies.disease.known_genes import select_known_genes
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    params, output = snakemake.params, snakemake.output
    data, tables, ledgers = select_known_genes(
        from_excerpt(DiseaseStudy, params.settings),
        params.study_folder,
        snakemake.wildcards.study,
        Genome.load(snakemake.input.genome),
        DiseaseInputs.load(snakemake.input.disease_inputs),
        params.seed,
    )
    data.save(output.data)
    for name, table in tables.items():
        write_table(table, output[name])
    tables["known_genes"].to_parquet(output.links)
    save_ledgers(ledgers, output.ledgers)
