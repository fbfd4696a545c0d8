"""A function study's inputs become its terms, labels and folds."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.inputs.function import FunctionInputs
from genelore.inputs.ledgers import Ledgers, continued
from genelore.ontology.term_names import find_terms
from genelore.studies.function.data import FunctionData
from genelore.studies.function.splits import assign_folds
from genelore.studies.function.terms import frequent_terms, in_aspects, informative_labels, learnable_aspects

TEST_FOLD, TRAINING_FOLD = 1, 2


def select_terms(study: FunctionStudy, inputs: FunctionInputs, seed: int) -> tuple[FunctionData, Ledgers]:
    """What every later step reads, and the inputs' ledgers with this step's counts added."""
    ledgers = continued(inputs.ledgers)
    if inputs.arff_part is None:
        return _from_annotations(study, inputs, seed, ledgers), dict(ledgers)
    return _from_benchmark(study, inputs, inputs.arff_part, ledgers), dict(ledgers)


def _from_annotations(
    study: FunctionStudy, inputs: FunctionInputs, seed: int, ledgers: Ledgers
) -> FunctionData:
    ontology, ledger = inputs.hierarchy, ledgers["study"]
    labels = informative_labels(ontology, inputs.annotations, ledgers["annotations"])
    wanted = learnable_aspects(ontology, labels, study.aspects, ledger)
    chosen = find_terms(ontology, inputs.old_terms, study.terms, in_aspects(ontology, wanted))
    kept = frequent_terms(ontology, labels, wanted, study.min_genes or 1, ledger, chosen)
    if inputs.impossible is not None:
        ruled_out = inputs.impossible[kept]
        ledgers["taxon"].warn(
            "annotated terms that taxon constraints rule out", ontology.names[kept[ruled_out]]
        )
        if not len(kept := kept[~ruled_out]):
            raise InputError("taxon constraints rule out every annotated term. Check the study's taxon.")
    hierarchy = ontology.subset(kept)
    aspects = pd.unique(hierarchy.aspects)
    annotated = ontology.has_aspects(labels, aspects)

    truth, judged = labels, annotated
    if inputs.later_annotations is not None and inputs.in_earlier_release is not None:
        truth = informative_labels(ontology, inputs.later_annotations, ledgers["later_annotations"])
        judged = ontology.has_aspects(truth, aspects) & ~annotated & inputs.in_earlier_release[:, None]
        if not judged.any():
            raise InputError(
                "no gene gains its first term of an aspect here. `annotations` must be the older release.",
                study.evaluation.later_annotations,
            )

    not_learnt = ontology.close(inputs.annotations) > labels  # lone protein binding
    if inputs.groups is not None:
        grouped = pd.Series(inputs.groups).duplicated(keep=False)
        ledger.count("genes kept in one fold with others of their group", grouped.sum())
    ledger.count("genes with a feature", len(inputs.evidence))
    ledger.count("genes annotated in these aspects", annotated.any(axis=1).sum())
    return FunctionData(
        hierarchy,
        inputs.evidence.genes,
        inputs.symbols,
        labels=labels[:, kept],
        truth=truth[:, kept],
        judged_aspects=judged,
        fold=assign_folds(
            annotated.sum(axis=1) > 0, judged.sum(axis=1) > 0, inputs.groups, study.evaluation, seed
        ),
        negated=sparse.csr_array(inputs.negated @ ontology.ancestors[kept].T),
        by_other_evidence=(ontology.close(inputs.other_evidence) + not_learnt)[:, kept],
        groups=inputs.groups,
        annotated=annotated,
        paralogs=inputs.paralogs,
        chosen=chosen[kept],
    )


def _from_benchmark(
    study: FunctionStudy, inputs: FunctionInputs, part: np.ndarray, ledgers: Ledgers
) -> FunctionData:
    """On the published split, with terms chosen without the test rows."""
    labels, min_genes = inputs.hierarchy.close(inputs.annotations), study.min_genes or 0
    aspects = list[str](study.aspects or [])
    chosen = find_terms(inputs.hierarchy, {}, study.terms, in_aspects(inputs.hierarchy, aspects))
    kept = frequent_terms(
        inputs.hierarchy, labels[part != "test"], aspects, min_genes, ledgers["study"], chosen
    )
    hierarchy, labels = inputs.hierarchy.subset(kept), labels[:, kept]
    if not aspects:  # The published protocol judges every row on every term.
        hierarchy = hierarchy.as_one_aspect()
    judged = hierarchy.has_aspects(labels)
    if not aspects and not min_genes:
        judged[:] = True
    for name in dict.fromkeys(part.tolist()):
        ledgers[name].count("genes with a kept term", judged[part == name].any(axis=1).sum())
    if not labels[part == "test"].nnz:
        raise InputError("no row of arff.test has any of the kept terms. Lower min_genes.")
    return FunctionData(
        hierarchy,
        inputs.evidence.genes,
        inputs.symbols,
        labels=labels,
        truth=labels,
        judged_aspects=judged,
        fold=np.where(part == "test", TEST_FOLD, TRAINING_FOLD),
        negated=inputs.negated[:, kept],
        by_other_evidence=inputs.other_evidence[:, kept],
        validation=part == "valid",
        chosen=chosen[kept],
    )
