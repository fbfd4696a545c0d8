"""Write what `genelore candidates`, `genelore export` and the report read of a study."""

from pathlib import Path

from genelore.function.reference.proteins import Reference
from genelore.inputs.function import FunctionInputs
from genelore.inputs.proteome import Proteome
from genelore.runs.jobs import logged
from genelore.studies.function.build_lookup import build_lookup
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.reference.proteome_lookup import homologs_of_genes
from genelore.studies.reference.scoring import ProteomeScores

with logged(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    data, folds = FunctionData.load(given.data), FoldScores.load(*given.fold_scores)
    inputs, homologs = FunctionInputs.load(Path(given.evidence).parent), None
    if params.search:
        proteome, scored = Proteome.load(given.proteome), ProteomeScores.load(given.scores)
        homologs = homologs_of_genes(
            inputs.directory, Reference.load(given.reference), proteome, scored, params.search
        )
    lookup = build_lookup(data, inputs, folds, params.feature_kinds, homologs, params.reads)
    lookup.save(snakemake.output[0])
