"""Export the predictions of a study in the format of CAFA."""

from genelore.jobs import logged
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.predictions import study_predictions, write_cafa

with logged(snakemake.log[0]):
    data, folds = (
        FunctionData.load(snakemake.input.data),
        [FoldScores.load(path) for path in snakemake.input.scores],
    )
    write_cafa(study_predictions(data, folds), snakemake.output[0])
