"""Which genes to test for a term, or which terms for a gene, and why."""

import numpy as np
import pandas as pd

from genelore.errors import InputError
from genelore.matrices import values_at
from genelore.ontology.annotations import pair_matrix
from genelore.ontology.term_names import find_term, term_label
from genelore.studies.function.best_predictions import information_gain
from genelore.studies.function.lookup import Lookup


def candidates(
    lookup: Lookup,
    term: str | None = None,
    gene: str | None = None,
    top: int | None = None,
    specific_first: bool = False,
) -> pd.DataFrame:
    """The listed scores of a term or of a gene, best first, with their reasons and without the known pairs.

    Given both, it has that one pair, known or not. A score that is too low to be listed is then 0.
    `specific_first` orders a gene's terms by `information_gain`, as the highest scores go to the broadest terms.
    """
    if term is None and gene is None:
        raise InputError("give a term, a gene, or both")
    column = None if term is None else predicted_term(lookup, term)
    row = None if gene is None else lookup.genes.find(gene)
    if row is not None and lookup.only_learnt_from is not None and lookup.only_learnt_from[row]:
        raise InputError(f"{gene} has no scores, as the benchmark only trains on it. Choose a test gene.")
    lookup = lookup.narrowed(row, column)
    if row is not None and column is not None:
        pairs = lookup.pairs(np.array([row]), np.array([column]))
        return _table(lookup, pairs).assign(known=bool(lookup.known[row, column]))
    if column is not None:
        genes = np.setdiff1d(lookup.scores[:, [column]].nonzero()[0], lookup.known[:, [column]].nonzero()[0])
        pairs = lookup.pairs(genes, np.full(len(genes), column))
    else:
        terms = np.setdiff1d(lookup.scores[[row]].nonzero()[1], lookup.known[[row]].nonzero()[1])
        pairs = lookup.pairs(np.full(len(terms), row), terms)
    merit = pairs["score"].to_numpy()
    if specific_first and column is None:
        merit = information_gain(merit, pairs["prior"].to_numpy())
    return _table(lookup, pairs.iloc[np.argsort(-merit, kind="stable")[:top]].reset_index(drop=True))


def predicted_term(lookup: Lookup, text: str) -> int:
    """A term's column in the scores, or an error that says why it has none."""
    ontology = lookup.ontology
    term = find_term(ontology, lookup.old_terms, text)
    if len(column := np.flatnonzero(lookup.predicted_terms == term)):
        return int(column[0])
    label, aspect = term_label(ontology, term), ontology.aspects[term]
    if lookup.is_root[term]:
        raise InputError(f"{label} is the root of its aspect, which every gene has. Choose a term below it.")
    if aspect not in lookup.hierarchy.aspects:
        raise InputError(
            f"{label} is a {aspect} term, and the study has none. Add {aspect} to its `aspects`."
        )
    if lookup.impossible is not None and lookup.impossible[term]:
        raise InputError(f"GO's taxon constraints rule out {label} in the study's taxon.")
    keep = f'To keep it, add `terms: ["{ontology.terms[term]}"]` to the study and run it again.'
    if lookup.is_proteome:
        raise InputError(f"{label} has fewer proteins in the reference than `min_genes`. {keep}")
    accepted = lookup.annotations.query("accepted and not negated")
    genes = ontology.close(pair_matrix(accepted, (len(lookup.genes), len(ontology))))[:, [term]].sum()
    if not genes:
        raise InputError(
            f"no gene of the study has {label} by accepted evidence, so not even `terms:` can keep it. "
            "Choose a term above it, or accept more `evidence`."
        )
    raise InputError(
        f"{label} has {genes} annotated gene{'s' * int(genes > 1)}, fewer than `min_genes`. {keep}"
    )


def _table(lookup: Lookup, pairs: pd.DataFrame) -> pd.DataFrame:
    genes, terms, hierarchy = pairs["gene"].to_numpy(), pairs["term"].to_numpy(), lookup.hierarchy
    reasons = lookup.reasons.explain(pairs)
    table = pd.DataFrame(
        {
            "gene": lookup.genes.ids[genes],
            "term": hierarchy.terms[terms],
            "score": pairs["score"],
            "supporting_genes": reasons.pop("supporting_genes"),
            "rank": np.arange(1, len(pairs) + 1),
            "symbol": lookup.genes.symbols[genes],
            "description": lookup.genes.descriptions[genes],
            "name": hierarchy.names[terms],
            "aspect": hierarchy.aspects[terms],
            "prior": pairs["prior"].round(4),
            "known_by_other_evidence": values_at(lookup.known_by_other_evidence, genes, terms),
        }
    )
    return table.join(reasons)
