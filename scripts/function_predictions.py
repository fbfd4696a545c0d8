"""Write a study's predictions from its first method."""

from genelore.runs.jobs import logged
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.predictions import function_predictions, write_predictions

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    write_predictions(function_predictions(data, folds), snakemake.output.predictions, snakemake.output.cafa)
