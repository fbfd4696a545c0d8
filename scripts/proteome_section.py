"""Write the report's section for a study without annotations."""

import json
from pathlib import Path

from genelore.function.reference.registry import METHODS
from genelore.report.proteome_section import proteome_section
from genelore.report.study import Study
from genelore.runs.jobs import logged
from genelore.studies.function.lookup import Lookup

with logged(snakemake.log[0]):
    lookup, params = Path(snakemake.input.lookup), snakemake.params
    study = Study(params.name, lookup.parent, json.loads(params.settings), METHODS, params.files)
    proteome_section(study, Lookup.load(lookup)).save(snakemake.output.section, snakemake.output.figures)
