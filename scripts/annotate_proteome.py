"""Write the predictions, the GAF and the accuracy of a study without annotations."""

from genelore.config.excerpts import from_excerpt
from genelore.config.function import FunctionStudy
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.model import ReferenceModel
from genelore.function.reference.proteins import Reference
from genelore.inputs.proteome import Proteome
from genelore.ontology.gaf import write_gaf
from genelore.runs.jobs import logged
from genelore.studies.function.predictions import write_predictions
from genelore.studies.reference.annotation import GAF_REMARK, Annotation, annotate_proteome
from genelore.studies.reference.proteome_lookup import proteome_lookup
from genelore.studies.reference.scoring import ProteomeScores
from genelore.tsv import write_table

with logged(snakemake.log[0]):
    given, output = snakemake.input, snakemake.output
    study, proteome = from_excerpt(FunctionStudy, snakemake.params.settings), Proteome.load(given.proteome)
    annotation = Annotation(
        study, Reference.load(given.reference), proteome, ProteomeScores.load(given.scores)
    )
    tables = annotate_proteome(
        annotation, ReferenceModel.load(given.model), Homologs.load(given.sample_homologs)
    )
    for name, table in tables.items():
        write_table(table, output[name])
    hierarchy = annotation.reference.hierarchy
    write_gaf(annotation.gaf_rows(), proteome.directory, hierarchy, proteome.taxon.id, GAF_REMARK, output.gaf)
    proteome_lookup(annotation).save(output.lookup)
    write_predictions(annotation.predictions(), output.predictions, output.cafa)
