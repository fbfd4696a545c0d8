"""Run PUDI's ablations and sensitivity study on one fold."""

from pathlib import Path

import pandas as pd

from genelore.benchmarks.disease_variants import pudi_variants
from genelore.runs.jobs import logged
from genelore.storage import save_arrays
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome

with logged(snakemake.log[0]):
    files = snakemake.input
    data, evidence = DiseaseData.load(files.data), Genome(files.genome).evidence(files.similarity)
    settings = pd.read_parquet(Path(files.pudi, "settings.parquet"))
    save_arrays(pudi_variants(data, evidence, settings, int(snakemake.wildcards.fold)), snakemake.output[0])
