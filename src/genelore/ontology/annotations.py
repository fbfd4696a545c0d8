"""Annotations become matrices of genes by terms."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.formats.annotations import Annotations
from genelore.formats.evidence_codes import COMPUTED, EXPERIMENTAL
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ALIAS, MARKS, OR, SYMBOL, among
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import Ontology

FEW_GENES, SMALL_SHARE = 100, 0.2


def annotation_matrices(
    annotations: Annotations,
    ontology: Ontology,
    genes: Sequence[str] | np.ndarray,
    mapper: GeneMapper,
    evidence: str | Sequence[str],
    ledger: Ledger,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The direct positive and NOT annotations of `genes` (canonical keys), over all the ontology's terms.

    A NOT counts whatever its evidence, and overrules the gene's positives at that term and below it. But a
    computed NOT is dropped if an experiment contradicts it.
    """
    rows = _with_accepted_evidence(annotations.rows, evidence, ledger)
    columns = _term_positions(rows["term"], ontology, ledger)
    places = _gene_positions(rows["gene"], annotations.identifiers, genes, mapper, ledger)

    def matrix(chosen: np.ndarray) -> sparse.csr_array:
        chosen = chosen & (columns >= 0) & (places >= 0)
        shape = len(genes), len(ontology.hierarchy)
        return sparse.csr_array((np.ones(chosen.sum(), bool), (places[chosen], columns[chosen])), shape=shape)

    is_not = rows["negated"].to_numpy(bool)
    is_computed = rows["evidence"].isin(COMPUTED).to_numpy()
    is_experiment = rows["evidence"].isin(EXPERIMENTAL).to_numpy()
    positive, computed_not = matrix(~is_not), matrix(is_not & is_computed)
    if computed_not.nnz:
        shown = ontology.hierarchy.close(matrix(~is_not & is_experiment))
        contradicted = computed_not.multiply(shown).tocsr()
        ledger.count("computed NOT annotations overruled by an experiment", contradicted.nnz)
        computed_not = computed_not > contradicted
    negated = computed_not + matrix(is_not & ~is_computed)
    ledger.count("NOT annotations", negated.nnz)
    positive = _without_denied(positive, negated, ontology.hierarchy, mapper.symbols(genes), ledger)
    ledger.count("annotations kept", positive.nnz)
    return positive, negated


def annotation_table(
    annotations: Annotations,
    ontology: Ontology,
    genes: Sequence[str] | np.ndarray,
    mapper: GeneMapper,
    evidence: str | Sequence[str],
) -> pd.DataFrame:
    """`gene term evidence negated accepted`: the annotations of `genes` under any code but ND, by position."""
    rows, ledger = annotations.rows, Ledger()
    columns = _term_positions(rows["term"], ontology, ledger)
    places = _gene_positions(rows["gene"], annotations.identifiers, genes, mapper, ledger)
    table = rows.assign(gene=places, term=columns, accepted=_has_accepted_code(rows, evidence))
    table = table[(table["evidence"] != "ND") & (columns >= 0) & (places >= 0)].drop_duplicates()
    table = table.astype({"gene": np.int32, "term": np.int32, "evidence": "category"})
    return table.sort_values(["gene", "term"], ignore_index=True)


def table_of_labels(labels: sparse.csr_array, hierarchy: Hierarchy, evidence: str = "") -> pd.DataFrame:
    """An `annotation_table` of the most specific of some closed labels, which have no codes of their own."""
    genes, terms = hierarchy.most_specific(labels).nonzero()
    table = pd.DataFrame(
        {"gene": genes, "term": terms, "evidence": evidence, "negated": False, "accepted": True}
    )
    return table.astype({"evidence": "category"})


def pair_matrix(pairs: pd.DataFrame, shape: tuple[int, int]) -> sparse.csr_array:
    """Marks the cell of each row's `gene` and `term`."""
    return sparse.csr_array((np.ones(len(pairs), bool), (pairs["gene"], pairs["term"])), shape=shape)


def _has_accepted_code(rows: pd.DataFrame, evidence: str | Sequence[str]) -> pd.Series:
    codes = rows["evidence"]
    if isinstance(evidence, str):
        wanted = {"all": codes.unique(), "experimental": EXPERIMENTAL}.get(evidence, [evidence.upper()])
    else:
        wanted = [code.upper() for code in evidence]
    return codes.isin([*wanted, ""])


def _with_accepted_evidence(
    rows: pd.DataFrame, evidence: str | Sequence[str], ledger: Ledger
) -> pd.DataFrame:
    codes = rows["evidence"]
    informative = (codes != "ND") & ~rows["negated"]
    accepted = informative & _has_accepted_code(rows, evidence)
    kept, annotated = rows["gene"][accepted].nunique(), rows["gene"][informative].nunique()
    if not kept or (evidence == "experimental" and kept < min(FEW_GENES, SMALL_SHARE * annotated)):
        counts = ", ".join(f"{code or 'none'} {number:,}" for code, number in codes.value_counts().items())
        raise InputError(
            f"only {kept} of {annotated:,} annotated genes have an annotation with accepted evidence. "
            f"Annotations by evidence code: {counts}. Set `evidence: all`, or list the codes to accept."
        )
    dropped = codes[~accepted & ~rows["negated"]]
    ledger.count("annotations dropped for their evidence code", len(dropped), dropped.value_counts().index)
    return rows[accepted | rows["negated"]]


def _term_positions(terms: pd.Series, ontology: Ontology, ledger: Ledger) -> np.ndarray:
    codes, distinct = pd.factorize(terms)
    ids = distinct.tolist()
    positions = ontology.hierarchy.positions(ontology.replacements.get(term, term) for term in ids)
    replaced = np.array([term in ontology.replacements for term in ids], dtype=bool)
    lost = positions < 0
    if lost.all():
        raise InputError(
            f"no annotated term ({', '.join(distinct[:3])}) is in the ontology "
            f"({', '.join(ontology.hierarchy.terms[:3])}). Use the ontology that the annotations refer to."
        )
    ledger.count(
        "annotations moved to the term that replaced theirs", replaced[codes].sum(), distinct[replaced]
    )
    ledger.count("annotations to obsolete or unknown terms dropped", lost[codes].sum(), distinct[lost])
    return positions[codes]


def _gene_positions(
    ids: pd.Series, names: pd.DataFrame, genes: Sequence[str] | np.ndarray, mapper: GeneMapper, ledger: Ledger
) -> np.ndarray:
    codes, distinct = pd.factorize(ids)
    index = pd.Index(genes, dtype="str")
    keys = pd.Series(distinct, dtype="str")
    if not mapper.fixed and among(keys, mapper.genes).all():
        ledger.facts["first genes"] = ", ".join(mapper.symbols(keys[:3]))
    else:
        spellings = _spellings(distinct, names, SYMBOL)
        if mapper.match(spellings)["gene"].isna().mean() > 0.5:
            # Synonyms are a last resort: one gene's synonym is often another's symbol.
            spellings = _spellings(distinct, names, ALIAS)
        found = pd.Series(mapper.resolve(spellings, ledger), dtype="str")
        keys = found if mapper.fixed else keys.where(among(keys, mapper.listed_genes), found)
    positions = index.get_indexer(keys)
    shared = len(np.unique(positions[positions >= 0]))
    if hardly_overlap(shared, len(distinct), min(len(index), len(mapper.listed_genes))):
        raise overlap_error("the annotations", shared, distinct, index)
    ledger.count("genes matched", shared)
    ledger.count("annotated genes that are not in the study", (positions < 0).sum(), distinct[positions < 0])
    return positions[codes]


def _spellings(genes: pd.Index, names: pd.DataFrame, worst_kind: int) -> pd.Series:
    names = names[names["kind"] <= worst_kind]
    marked = OR + names["kind"].map(MARKS).astype("str") + names["identifier"]
    joined = marked.astype(object).groupby(names["gene"]).sum()
    return joined.reindex(genes).astype("str").fillna("").str.removeprefix(OR).reset_index(drop=True)


def _without_denied(
    positive: sparse.csr_array,
    negated: sparse.csr_array,
    hierarchy: Hierarchy,
    symbols: np.ndarray,
    ledger: Ledger,
) -> sparse.csr_array:
    if not negated.nnz:
        return positive
    denied = sparse.csr_array(positive.multiply(negated @ hierarchy.ancestors.T))
    pairs = (f"{symbols[gene]} {hierarchy.terms[term]}" for gene, term in zip(*denied.nonzero(), strict=True))
    ledger.count("annotations overruled by a NOT", denied.nnz, pairs)
    return positive > denied
