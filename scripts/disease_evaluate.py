"""Judge every method of a study on its held-out genes."""

from pathlib import Path

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.evaluation import Evaluation, settings_table
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.scores import Scores

with logged(snakemake.log[0]):
    output = snakemake.output
    folders = dict(zip(snakemake.params.methods, snakemake.input.scores, strict=True))
    scores = {name: Scores.load(folder) for name, folder in folders.items()}
    evaluation = Evaluation(DiseaseData.load(snakemake.input.data), scores)
    write_table(evaluation.metrics(), output.metrics)
    write_table(evaluation.curves(), output.curves)
    write_table(evaluation.by_stratum(), output.strata)
    write_table(evaluation.comparison(), output.comparison)
    write_table(evaluation.held_out(Genome(snakemake.input.genome).genes()["gene"]), output.held_out)
    write_table(settings_table(folders), output.settings)
    Path(output.verdict).write_text(evaluation.verdict() + "\n", encoding="utf-8")
