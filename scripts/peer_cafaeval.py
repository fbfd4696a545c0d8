"""Evaluate one fold's scores with cafaeval and with our metrics."""

from genelore.benchmarks.cafa_peer import compare_with_cafaeval
from genelore.jobs import logged
from genelore.storage import write_table
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores

with logged(snakemake.log[0]):
    data, fold = FunctionData.load(snakemake.input.data), FoldScores.load(snakemake.input.scores)
    table = compare_with_cafaeval(
        snakemake.wildcards.study, data.hierarchy, data.truth[fold.rows].toarray(), fold.scores
    )
    write_table(table, snakemake.output[0])
