"""Turn a reference's scores into one more source for a study with annotations."""

from genelore.function.reference.proteins import Reference
from genelore.inputs.proteome import Proteome
from genelore.runs.jobs import logged
from genelore.studies.reference.scoring import ProteomeScores, reference_source

with logged(snakemake.log[0]):
    given = snakemake.input
    reference, proteome = Reference.load(given.reference), Proteome.load(given.proteome)
    source = reference_source(reference, proteome, ProteomeScores.load(given.scores), snakemake.params.search)
    source.save(snakemake.output[0])
