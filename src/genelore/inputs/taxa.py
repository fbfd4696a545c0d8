"""A study's taxon, and GO's constraints."""

from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.inputs.clues import Files
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology
from genelore.ontology.taxa import Taxon, TaxonConstraints, Taxonomy


def read_taxon(study: FunctionStudy, taxonomy: Taxonomy, ledger: Ledger) -> Taxon:
    taxon = taxonomy.find(str(study.taxon))
    ledger.facts |= {"taxon": str(taxon), "lineage": "; ".join(taxon.names[1:])}
    return taxon


def read_constraints(study: FunctionStudy, files: Files, ontology: Ontology) -> TaxonConstraints:
    assert study.taxon_constraints
    paths = {name: files[file] for name, file in study.taxon_constraints}
    return TaxonConstraints.read(**paths, ontology=ontology)


def taxon_of_annotations(study: FunctionStudy, files: Files, stated: str, ledger: Ledger) -> Taxon:
    """The config's taxon, in a study whose file of annotations may have `stated` one too.

    They must agree: a reference leaves out only the config's taxon, and would bring the other's labels back in.
    """
    taxonomy = Taxonomy(files[str(study.taxonomy)])
    taxon = read_taxon(study, taxonomy, ledger)
    other = taxonomy.get(int(stated)) if stated else None
    if other and taxon.species.id not in other.lineage and other.id not in taxon.lineage:
        raise InputError(
            f"is for {other}, but the study's taxon is {taxon}. Correct one of them.", study.annotations
        )
    return taxon
