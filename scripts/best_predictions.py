"""Write a study's lists of best predictions, and its calibration by kind of gene."""

from genelore.runs.jobs import logged
from genelore.studies.function.best_predictions import best_predictions, with_reasons
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.lookup import Lookup
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    tables, output = best_predictions(data, folds), snakemake.output
    write_table(
        with_reasons(tables["best_predictions"], Lookup.load(snakemake.input.lookup[0])),
        output.best_predictions,
    )
    write_table(tables["calibration"], output.calibration)
