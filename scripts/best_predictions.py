"""Write a study's lists of best predictions, and its calibration by kind of gene."""

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.function.best_predictions import best_predictions
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    for name, table in best_predictions(data, folds).items():
        write_table(table, snakemake.output[name])
