"""Score a study's proteins with its reference's model."""

from genelore.function.reference.homologs import Homologs
from genelore.function.reference.model import ReferenceModel
from genelore.function.reference.proteins import Reference
from genelore.inputs.proteome import Proteome
from genelore.runs.jobs import logged
from genelore.studies.reference.scoring import check_taxon, score_proteome

with logged(snakemake.log[0]):
    given = snakemake.input
    reference, model = Reference.load(given.reference), ReferenceModel.load(given.model)
    proteome, homologs = Proteome.load(given.proteome), Homologs.load(given.homologs)
    if not snakemake.params.trust_taxon:
        check_taxon(reference, proteome.taxon, homologs)
    scored = score_proteome(reference, model, proteome.sequences, proteome.taxon, homologs, snakemake.threads)
    scored.save(snakemake.output[0])
