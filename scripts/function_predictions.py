"""Write a study's predictions from its first method."""

from genelore.runs.jobs import logged
from genelore.storage import table_writer
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.predictions import cafa_rows, function_predictions

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    with (
        table_writer(snakemake.output.predictions, "%.4g") as write,
        table_writer(snakemake.output.cafa, "%.3g", header=False) as write_cafa,
    ):
        for predictions in function_predictions(data, folds):
            write(predictions)
            write_cafa(cafa_rows(predictions))
