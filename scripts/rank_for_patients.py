"""Write each patient's scores and lists, and the account of the study's inputs."""

from pathlib import Path

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.disease.design import Design
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import inputs_table, load_ledgers
from genelore.inputs.patients import read_cohort
from genelore.runs.jobs import logged
from genelore.storage import write_parquet
from genelore.studies.disease.patient_lists import rank_for_patients
from genelore.studies.disease.patients import Knowledge
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    study, genome = from_excerpt(DiseaseStudy, params.settings), Genome.load(files.genome)
    knowledge = Knowledge.load(files.knowledge, Design.load(files.design, genome.evidence, genome.hierarchy))
    cohort = read_cohort(study, params.name, params.files, genome, knowledge.phenotypes)
    tables, ledgers = rank_for_patients(genome.genes, knowledge, cohort)
    for name in ("match", "discovery"):
        write_parquet([tables.pop(name)], snakemake.output[name])
    read = genome.ledgers | load_ledgers(Path(files.disease_inputs, "ledgers.json"))
    tables["inputs"] = inputs_table(read | ledgers)
    for name, table in tables.items():
        write_table(table, snakemake.output[name])
