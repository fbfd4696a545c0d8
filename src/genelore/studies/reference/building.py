"""A reference's files become its proteins and their labels."""

import numpy as np
import pandas as pd

from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.function.reference.proteins import Reference
from genelore.inputs.clues import Files
from genelore.inputs.ledgers import continued
from genelore.inputs.reference import read_reference_proteins
from genelore.inputs.taxa import read_constraints
from genelore.ontology.loading import load_ontology
from genelore.ontology.taxa import Taxonomy
from genelore.studies.function.terms import (
    FEWEST_GENES,
    frequent_terms,
    informative_labels,
    learnable_aspects,
)


def read_reference(study: FunctionStudy, files: Files, without: int | None = None) -> Reference:
    """All terms that any protein has. `without` is a taxon whose proteins stay out."""
    assert study.reference
    ledgers = continued()
    ontology = load_ontology(files[str(study.ontology)], ledgers["ontology"])
    taxonomy = Taxonomy(files[str(study.taxonomy)])
    proteins, direct, species = read_reference_proteins(study.reference, files, ontology, taxonomy, ledgers)
    ledger, hierarchy = ledgers["reference"], ontology.hierarchy
    is_own = (
        proteins["species"].map({id: without in taxon.lineage for id, taxon in species.items()}).to_numpy()
    )
    ledger.count("proteins of the study's own taxon left out", is_own.sum())
    proteins, labels = proteins[~is_own], informative_labels(hierarchy, direct[~is_own], ledger)
    if hierarchy.has_aspects(labels).sum(axis=0).max() < FEWEST_GENES:
        raise InputError(
            f"the reference has under {FEWEST_GENES} annotated proteins"
            f"{' outside the taxon of the study' * bool(is_own.any())}. Give a larger one."
        )
    terms = frequent_terms(hierarchy, labels, learnable_aspects(hierarchy, labels, None, ledger), 1, ledger)
    kept = labels[:, terms].sum(axis=1) > 0
    places, ids = pd.factorize(proteins["species"][kept])
    ledger.count("annotated proteins", kept.sum())
    ledger.count("species", len(ids))
    return Reference(
        proteins["gene"][kept].to_numpy(object),
        proteins["sequence"][kept].to_numpy(object),
        places,
        labels[kept][:, terms],
        [species[id].lineage for id in ids],
        np.array([species[id].names[-1] for id in ids], dtype=object),
        hierarchy.subset(terms),
        read_constraints(study, files, ontology).subset(terms),
        dict(ledgers),
        ontology.replacements,
    )
