"""Read a function study's files, once for all studies on the same ones."""

from pathlib import Path

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.inputs.features import Embedded
from genelore.inputs.function import read_function_inputs
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    embedded = {name: Embedded.load(folder) for name, folder in params.embedded.items()}
    inputs = read_function_inputs(from_excerpt(FunctionStudy, params.settings), params.files, embedded)
    inputs.save(Path(snakemake.output.evidence).parent)
