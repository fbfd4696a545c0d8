"""Judge every method of a study on its held-out genes."""

from pathlib import Path

from genelore.inputs.genome import load_genes
from genelore.runs.jobs import logged
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.evaluation import evaluate_disease
from genelore.studies.disease.scores import Scores
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    files, params = snakemake.input, snakemake.params
    methods = {name: Scores.load(folder) for name, folder in params.folders.items()}
    genes = load_genes(files.genome)["gene"]
    tables, verdict = evaluate_disease(genes, DiseaseData.load(files.data), methods, params.baselines)
    for name, table in tables.items():
        write_table(table, snakemake.output[name])
    Path(snakemake.output.verdict).write_text(verdict + "\n", encoding="utf-8")
