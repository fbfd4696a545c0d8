"""Select a function study's terms, and draw its folds."""

from pathlib import Path

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.inputs.function import FunctionInputs
from genelore.inputs.ledgers import inputs_table
from genelore.runs.jobs import logged
from genelore.studies.function.selection import select_terms
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    params, output = snakemake.params, snakemake.output
    inputs = FunctionInputs.load(Path(snakemake.input.evidence).parent)
    data, ledgers = select_terms(from_excerpt(FunctionStudy, params.settings), inputs, params.seed)
    data.save(output.data)
    Path(output.terms).write_text("\n".join(data.term_labels))
    Path(output.cells).write_text(str(len(data.genes) * len(data.hierarchy)))
    write_table(inputs_table(ledgers), output.inputs)
    write_table(data.fold_table(), output.folds)
