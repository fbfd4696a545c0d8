"""Write and evaluate one method's held-out scores."""

from genelore.runs.jobs import logged
from genelore.storage import write_parquet
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluate_function_method, held_out_scores
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    write_parquet(held_out_scores(data, folds), snakemake.output.held_out)
    for name, table in evaluate_function_method(data, folds, snakemake.params.seed).items():
        write_table(table, snakemake.output[name])
