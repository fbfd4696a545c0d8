"""A study's scores and inputs become its `Lookup`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from genelore.features.evidence import Evidence
from genelore.function.reasons.explanation import Reasons
from genelore.function.reasons.homologs import ReferenceHomologs
from genelore.function.reasons.links import LinkedGenes, fit_reasons
from genelore.function.reasons.neighbours import find_neighbours, lacking_sources
from genelore.inputs.function import FunctionInputs
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.lookup import Lookup
from genelore.studies.function.predictions import listed_scores


def build_lookup(
    data: FunctionData,
    inputs: FunctionInputs,
    folds: FoldScores,
    feature_kinds: Mapping[str, str],
    homologs: ReferenceHomologs | None = None,
    reads: Sequence[str] | None = None,
) -> Lookup:
    """`homologs` are those in the study's reference, if it has one. `reads` is that trait of the method."""
    scores, evidence = listed_scores(data, folds), inputs.evidence
    if reads is not None:
        blocks = {name: block for name, block in evidence.blocks.items() if block.kind in reads}
        evidence = replace(evidence, blocks=blocks)
        homologs = homologs if "reference" in reads else None
    ontology = inputs.hierarchy
    if (data.hierarchy.aspects == "").all():  # as in the ARFF benchmarks, whose one model takes all of GO
        ontology = ontology.as_one_aspect()
    unscored = ~np.isin(np.arange(len(data.genes)), folds.rows)
    return Lookup(
        inputs.directory,
        ontology,
        inputs.old_terms,
        ontology.positions(data.hierarchy.terms),
        data.prior,
        scores,
        data.labels,
        data.by_other_evidence > data.labels,
        inputs.annotation_table,
        study_reasons(data, evidence, inputs.shared_words, scores, feature_kinds, homologs),
        inputs.taxon,
        impossible=inputs.impossible,
        only_learnt_from=unscored if unscored.any() else None,
    )


def study_reasons(
    data: FunctionData,
    evidence: Evidence,
    shared_words: Mapping[str, sparse.csr_array],
    scores: sparse.csr_array,
    feature_kinds: Mapping[str, str],
    homologs: ReferenceHomologs | None = None,
) -> Reasons:
    """A gene is linked only to the training genes of the model that scored it."""
    scored_folds = np.unique(data.fold[np.diff(scores.indptr) > 0])
    folds = [(data.scored_rows(fold), data.training_rows(fold)) for fold in scored_folds]
    neighbours = find_neighbours(evidence, shared_words, feature_kinds, folds)
    lacks = lacking_sources(evidence)
    linked = LinkedGenes.of_study(data.genes, data.symbols, data.labels, data.annotated_aspects)
    if homologs is not None:
        neighbours.append(homologs.neighbours(first_row=len(data.genes)))
        linked, lacks = linked + homologs.proteins(data.hierarchy), lacks.join(homologs.lacks)
    return fit_reasons(neighbours, linked, lacks, data.hierarchy, data.prior, scores)
