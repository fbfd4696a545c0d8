"""Write a study's ranking, with its candidates, and the account of its inputs."""

import pandas as pd

from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import from_excerpt
from genelore.inputs.candidates import read_candidates
from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import inputs_table, load_ledgers
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.ranking import rank_genes
from genelore.studies.disease.scores import Scores
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    study, genome = from_excerpt(DiseaseStudy, params.settings), Genome.load(files.genome)
    candidates, candidate_ledgers = read_candidates(study, params.files, genome)
    tables = rank_genes(
        genome,
        DiseaseInputs.load_links(files.disease_inputs, "other_diseases"),
        DiseaseData.load(files.data),
        pd.read_parquet(files.links),
        Scores.load(files.held_out),
        Scores.load(files.unlabeled),
        candidates,
    )
    tables["inputs"] = inputs_table(load_ledgers(files.ledgers) | candidate_ledgers)
    for name, table in tables.items():
        write_table(table, snakemake.output[name])
