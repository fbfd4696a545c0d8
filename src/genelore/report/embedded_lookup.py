"""A function study's genes, terms, annotations and reasons, as the page reads them."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.report.embedded_genes import embedded_genes
from genelore.report.embedded_scores import embedded_scores
from genelore.report.packing import Tree, by_gene, compact
from genelore.studies.function.lookup import Lookup

MOST_LINKS = 600_000
WEIGHT_STEPS = 1000


def embedded_lookup(
    lookup: Lookup, lowest: float, wanted: sparse.csr_array, later: sparse.csr_array | None = None
) -> Tree:
    """The arguments are those of `embedded_scores`."""
    return (
        embedded_genes(lookup.genes)
        | embedded_scores(lookup, lowest, wanted, later)
        | {"terms": _terms(lookup)}
        | _annotations(lookup)
        | _reasons(lookup)
    )


def _terms(lookup: Lookup) -> Tree:
    hierarchy = lookup.hierarchy
    parents = np.split(hierarchy.parents.indices, hierarchy.parents.indptr[1:-1])
    return {
        "id": hierarchy.terms,
        "name": hierarchy.names,
        "aspect": hierarchy.aspects,
        "aspectNumber": compact(hierarchy.aspect_of_term),
        "parents": [each.tolist() for each in parents],
        "prior": lookup.prior,
        "genes": compact(lookup.known.sum(axis=0)),
    }


def _annotations(lookup: Lookup) -> Tree:
    """The input's own annotations, also to the terms that the study does not predict."""
    table, ontology = lookup.annotations, lookup.ontology
    used, places = np.unique(table["term"], return_inverse=True)
    flags = {name: compact(table[name]) for name in ("negated", "accepted")}
    return {
        "annotations": by_gene(table.assign(term=compact(places), **flags), len(lookup.genes)),
        "annotatedTerms": {
            "id": ontology.terms[used],
            "name": ontology.names[used],
            "aspect": ontology.aspects[used],
        },
    }


def _reasons(lookup: Lookup) -> Tree:
    """A large study keeps each gene's heaviest links, which are too few to say what each source adds."""
    reasons, genes = lookup.reasons, len(lookup.genes)
    links, has_all = reasons.links, len(reasons.links) <= MOST_LINKS
    if not has_all:
        of_gene_and_aspect = links.groupby(["gene", "aspect"])
        links = of_gene_and_aspect.head(max(1, MOST_LINKS // of_gene_and_aspect.ngroups))
    # The study's genes keep their positions, and only the reference's linked proteins follow them.
    kept = np.union1d(np.arange(genes), links["linked"])
    linked, terms = lookup.hierarchy.most_specific(reasons.linked_labels[kept]).nonzero()
    links = links.assign(
        aspect=compact(links["aspect"]),
        linked=compact(np.searchsorted(kept, links["linked"])),
        kind=compact(links["kind"]),
        weight=compact(np.rint(links["weight"] * WEIGHT_STEPS)),
        strength=links["strength"].astype(float).round(2),
    )
    return {
        "links": by_gene(links, genes) | {"areAll": has_all, "weightSteps": WEIGHT_STEPS},
        "linkKinds": reasons.kinds,
        "linkedTerms": by_gene(pd.DataFrame({"gene": linked, "term": compact(terms)}), len(kept)),
        "referenceProteins": {
            "id": reasons.linked_ids[kept[genes:]],
            "symbol": reasons.linked_symbols[kept[genes:]],
            "species": reasons.linked_species[kept[genes:]],
        },
        "lacks": reasons.lacks,
    }
