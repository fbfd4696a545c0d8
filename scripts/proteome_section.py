"""Write the report's section for a study without annotations."""

import json
from pathlib import Path

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.function.reference.proteins import Reference
from genelore.function.reference.registry import METHODS
from genelore.inputs.proteome import Proteome
from genelore.report.proteome_section import proteome_section
from genelore.report.study import Study
from genelore.runs.jobs import logged
from genelore.studies.reference.annotation import Annotation
from genelore.studies.reference.scoring import ProteomeScores

with logged(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    study = Study(
        params.name, Path(given.tables[0]).parent, json.loads(params.settings), METHODS, params.files
    )
    annotation = Annotation(
        from_excerpt(FunctionStudy, params.excerpt),
        Reference.load(given.reference),
        Proteome.load(given.proteome),
        ProteomeScores.load(given.scores),
    )
    proteome_section(study, annotation).save(snakemake.output.section, snakemake.output.figures)
