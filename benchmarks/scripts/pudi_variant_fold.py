"""Run PUDI's ablations and sensitivity study on one fold."""

from benchmarks.disease_variants import pudi_variant_fold
from genelore.inputs.genome import load_evidence
from genelore.runs.jobs import logged
from genelore.storage import save_arrays
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.scores import Scores
from genelore.studies.disease.similarity import term_similarity

with logged(snakemake.log[0]):
    files = snakemake.input
    data, evidence = DiseaseData.load(files.data), term_similarity(*load_evidence(files.genome))
    settings = Scores.load(files.pudi).tables["settings"]
    save_arrays(
        pudi_variant_fold(data, evidence, settings, int(snakemake.wildcards.fold)), snakemake.output[0]
    )
