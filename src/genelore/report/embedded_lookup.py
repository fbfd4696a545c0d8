"""A function study's genes, terms, annotations and reasons, as the page reads them."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.report.embedded_genes import embedded_genes
from genelore.report.embedded_scores import embedded_scores
from genelore.report.packing import Tree, by_gene, compact
from genelore.studies.function.lookup import Lookup

MOST_LINKS, MOST_WHOLE_GENES = 600_000, 1000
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
        | _reasons(lookup, wanted)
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


def _links(links: pd.DataFrame, wanted: sparse.csr_array) -> pd.DataFrame:
    """A large study keeps each gene's heaviest links, and all of them for the first genes with a `wanted` pair."""
    if len(links) <= MOST_LINKS:
        return links
    of_gene_and_aspect = links.groupby(["gene", "aspect"])
    is_heavy = of_gene_and_aspect.cumcount() < max(1, MOST_LINKS // of_gene_and_aspect.ngroups)
    return links[is_heavy | links["gene"].isin(np.unique(wanted.nonzero()[0])[:MOST_WHOLE_GENES])]


def _reasons(lookup: Lookup, wanted: sparse.csr_array) -> Tree:
    reasons, genes = lookup.reasons, len(lookup.genes)
    links = _links(reasons.links, wanted)
    is_cut = np.bincount(links["gene"], minlength=genes) < np.bincount(reasons.links["gene"], minlength=genes)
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
        "links": by_gene(links, genes) | {"isCut": compact(is_cut), "weightSteps": WEIGHT_STEPS},
        "linkKinds": reasons.kinds,
        "linkedTerms": by_gene(pd.DataFrame({"gene": linked, "term": compact(terms)}), len(kept)),
        "referenceProteins": {
            "id": reasons.linked_ids[kept[genes:]],
            "symbol": reasons.linked_symbols[kept[genes:]],
            "species": reasons.linked_species[kept[genes:]],
        },
        "lacks": reasons.lacks,
    }
