"""Annotations become matrices of genes by terms."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.formats.annotations import Annotations
from genelore.formats.identifiers import ALIAS, OR, SYMBOL
from genelore.genes.mapper import GeneMapper
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import Ontology

EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "TAS", "IC")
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

    A NOT counts whatever its evidence, and overrules the gene's positives at that term and below it.
    """
    rows = _with_accepted_evidence(annotations.rows, evidence, ledger)
    columns = _term_positions(rows["term"], ontology, ledger)
    places = _gene_positions(rows["gene"], annotations.identifiers, genes, mapper, ledger)

    def matrix(chosen: np.ndarray) -> sparse.csr_array:
        chosen = chosen & (columns >= 0) & (places >= 0)
        shape = len(genes), len(ontology.hierarchy)
        return sparse.csr_array((np.ones(chosen.sum(), bool), (places[chosen], columns[chosen])), shape=shape)

    is_not = rows["negated"].to_numpy(bool)
    positive, negated = matrix(~is_not), matrix(is_not)
    ledger.count("NOT annotations", negated.nnz)
    positive = _without_denied(positive, negated, ontology.hierarchy, mapper.symbols(genes), ledger)
    ledger.count("annotations kept", positive.nnz)
    return positive, negated


def _with_accepted_evidence(
    rows: pd.DataFrame, evidence: str | Sequence[str], ledger: Ledger
) -> pd.DataFrame:
    codes = rows["evidence"]
    informative = (codes != "ND") & ~rows["negated"]
    if isinstance(evidence, str):
        wanted = {"all": codes.unique(), "experimental": EXPERIMENTAL}.get(evidence, [evidence.upper()])
    else:
        wanted = [code.upper() for code in evidence]
    accepted = informative & codes.isin([*wanted, ""])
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
    positions = ontology.hierarchy.positions(
        ontology.replacements.get(term, term) for term in distinct.tolist()
    )
    replaced, lost = distinct.isin(ontology.replacements), positions < 0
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
    if (pd.Index(mapper.genes, dtype="str").get_indexer(distinct) >= 0).all():
        keys = distinct
    else:
        spellings = _spellings(distinct, names, SYMBOL)
        if pd.isna(mapper.resolve(spellings, Ledger())).mean() > 0.5:
            # Synonyms are a last resort: one gene's synonym is often another's symbol.
            spellings = _spellings(distinct, names, ALIAS)
        keys = pd.Index(mapper.resolve(spellings, ledger), dtype="str")
    positions = index.get_indexer(keys)
    shared = len(np.unique(positions[positions >= 0]))
    if hardly_overlap(shared, len(distinct), min(len(index), len(mapper.genes))):
        raise overlap_error("the annotations", shared, distinct, index)
    ledger.count("genes matched", shared)
    ledger.count("annotated genes that are not in the study", (positions < 0).sum(), distinct[positions < 0])
    return positions[codes]


def _spellings(genes: pd.Index, names: pd.DataFrame, worst_rank: int) -> pd.Series:
    names = names[names["rank"] <= worst_rank].sort_values("rank", kind="stable")
    joined = (names["identifier"] + OR).astype(object).groupby(names["gene"]).sum()
    return joined.reindex(genes).astype("str").str.rstrip(OR)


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
