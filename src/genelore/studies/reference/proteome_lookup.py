"""What a reference gives a `Lookup`: all of it in a study without annotations, and else the homologs."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from genelore.function.reasons.homologs import ReferenceHomologs
from genelore.function.reasons.links import LinkedGenes, fit_reasons
from genelore.function.reference.proteins import Reference
from genelore.genes.directory import NOT_IN_STUDY, GeneDirectory
from genelore.inputs.proteome import Proteome
from genelore.matrices import at_least
from genelore.ontology.annotations import table_of_labels
from genelore.studies.function.lookup import Lookup
from genelore.studies.function.predictions import LOWEST_SCORE
from genelore.studies.reference.accuracy import CALLED_SCORE
from genelore.studies.reference.annotation import Annotation
from genelore.studies.reference.scoring import ProteomeScores


def proteome_lookup(annotation: Annotation) -> Lookup:
    reference, proteome = annotation.reference, annotation.proteome
    impossible = reference.constraints.impossible(proteome.taxon.lineage)
    terms = np.flatnonzero(annotation.terms & ~impossible)
    hierarchy, known = reference.hierarchy.subset(terms), annotation.known[:, terms]
    scores = at_least(annotation.scores[:, terms], LOWEST_SCORE)
    in_aspect = reference.annotated.sum(axis=0)[reference.hierarchy.aspect_of_term]
    prior = (reference.labels.sum(axis=0) / in_aspect)[terms]
    homologs = ReferenceHomologs(reference, annotation.scored.homologs, annotation.search)
    own = LinkedGenes.of_study(proteome.genes, proteome.symbols, known, hierarchy.has_aspects(known))
    reasons = fit_reasons(
        [homologs.neighbours(first_row=len(proteome.genes))],
        own + homologs.proteins(hierarchy),
        homologs.lacks,
        hierarchy,
        prior,
        scores,
    )
    return Lookup(
        proteome.directory,
        reference.hierarchy,
        reference.old_terms,
        terms,
        prior,
        scores,
        known,
        sparse.csr_array(known.shape, dtype=bool),
        table_of_labels(annotation.known, reference.hierarchy),
        reasons,
        str(proteome.taxon.id),
        CALLED_SCORE,
        annotation.scored.homologs.is_sure[:, 0],
        impossible,
    )


def homologs_of_genes(
    genes: GeneDirectory, reference: Reference, proteome: Proteome, scored: ProteomeScores, search: str
) -> ReferenceHomologs:
    """For a study with annotations, whose genes need not all have a protein."""
    rows, protein_of = genes.rows_of(proteome.spellings), np.full(len(genes), -1)
    protein_of[rows[rows != NOT_IN_STUDY]] = np.flatnonzero(rows != NOT_IN_STUDY)
    hits = scored.homologs[protein_of]
    return ReferenceHomologs(
        reference, replace(hits, is_sure=hits.is_sure & (protein_of >= 0)[:, None]), search
    )
