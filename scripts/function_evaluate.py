"""Write and evaluate one method's held-out scores."""

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluation_tables, write_held_out

with logged(snakemake.log[0]):
    data, folds = FunctionData.load(snakemake.input.data), FoldScores.load(*snakemake.input.scores)
    write_held_out(data, folds, snakemake.output.held_out)
    for name, table in evaluation_tables(data, folds, snakemake.params.seed).items():
        write_table(table, snakemake.output[name])
