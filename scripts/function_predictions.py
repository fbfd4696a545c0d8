"""Write a study's predictions from its first method."""

from genelore.jobs import logged
from genelore.storage import write_table
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.predictions import cafa_table, study_predictions

with logged(snakemake.log[0]):
    data, folds = (
        FunctionData.load(snakemake.input.data),
        [FoldScores.load(path) for path in snakemake.input.scores],
    )
    predictions = study_predictions(data, folds)
    write_table(predictions, snakemake.output.predictions, float_format="%.4g")
    write_table(cafa_table(predictions), snakemake.output.cafa, float_format="%.3g", header=False)
