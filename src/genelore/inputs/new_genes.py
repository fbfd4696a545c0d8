"""Evidence on genes from outside a study, for its saved model to score."""

from pathlib import Path
from typing import Any

from genelore.config.reference_proteins import CONSTRAINTS, TAXONOMY
from genelore.errors import InputError
from genelore.features.assembly import assemble_evidence
from genelore.features.evidence import Evidence
from genelore.features.reading import read_evidence
from genelore.formats.clues import AmbiguousFileError
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import Ontology
from genelore.ontology.taxa import TaxonConstraints, Taxonomy
from genelore.sources.fetch import fetch


def read_new_genes(files: dict[str, Path], features: dict[str, Any]) -> tuple[Evidence, dict[str, Ledger]]:
    """Reads each file as the study read its feature of that name."""
    if unknown := [name for name in files if name not in features]:
        offered = ", ".join(f"{name} ({feature['kind']})" for name, feature in features.items())
        raise InputError(f"the model has no feature {unknown[0]!r}. It has {offered}.")
    ledgers = {name: Ledger() for name in files}
    sources = {}
    for name, path in files.items():
        try:
            sources[name] = read_evidence(
                features[name]["kind"], path, ledgers[name], **features[name]["options"]
            )
        except AmbiguousFileError as error:  # There is no config here to settle it.
            raise InputError(
                f"{error.problem}. Keep only the sheet and the columns that are meant.", path
            ) from None
    return assemble_evidence(sources, GeneMapper(), ledgers)[0], ledgers


def impossible_in(taxon: str, taxonomy: str | None, hierarchy: Hierarchy) -> list[str]:
    """The terms of a model that GO's constraints rule out in a taxon."""
    lineage = Taxonomy(fetch(taxonomy or TAXONOMY)).find(taxon).lineage
    tables = {name: fetch(source) for name, source in CONSTRAINTS.items()}
    constraints = TaxonConstraints.read(**tables, ontology=Ontology(hierarchy, {}))
    return hierarchy.terms[constraints.impossible(lineage)].tolist()
