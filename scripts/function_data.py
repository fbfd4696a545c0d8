"""Join a function study's inputs, select its terms and draw its folds."""

from pathlib import Path

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.function.preparation import prepare
from genelore.studies.inputs import inputs_table

with logged(snakemake.log[0]):
    data, evidence, ledgers = prepare(
        snakemake.params.study, dict(snakemake.input.items()), snakemake.params.seed
    )
    data.save(snakemake.output.data)
    evidence.save(snakemake.output.evidence)
    Path(snakemake.output.terms).write_text("\n".join(data.term_labels))
    write_table(inputs_table(ledgers), snakemake.output.inputs)
    write_table(data.fold_table(), snakemake.output.folds)
