"""Wang similarity and annotation files, beside goatools and go3. Reading the ontology is never timed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.speed.measure import Row, beside, measured
from genelore.formats.annotations import read_annotations
from genelore.formats.text import read_text
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.loading import load_ontology
from genelore.ontology.wang import wang_similarity

WANG_TERMS, WANG_TERMS_FOR_GOATOOLS = (500, 1500, 5000), 1500
REPEATS = 5


def beside_wang_peers(obo: Path) -> Iterator[Row]:
    """All pairs of random process terms."""
    import go3
    from goatools.obo_parser import GODag
    from goatools.semsim.termwise.wang import SsWang

    def with_goatools(terms: list[str], dag: GODag) -> list[list[float]]:
        wang = SsWang(terms, dag, {"part_of"})
        return [[wang.get_sim(first, second) for second in terms] for first in terms]

    hierarchy = load_ontology(obo, Ledger()).hierarchy
    below_root = np.flatnonzero((hierarchy.aspects == "process") & ~hierarchy.is_top)
    go3.load_go_terms(str(obo))
    counter = go3.build_term_counter([])
    for count in WANG_TERMS:
        chosen = np.random.default_rng(0).choice(below_root, count, replace=False)
        terms, work = hierarchy.terms[chosen].tolist(), f"Wang similarity among {count:,} terms"
        similarity, ours = measured(partial(wang_similarity, hierarchy, chosen, chosen), REPEATS)
        (_, found), theirs = measured(partial(go3.term_similarity_matrix, terms, "wang", counter), REPEATS)
        yield beside(work, ours, "go3", theirs, difference=np.abs(similarity - found).max())
        if count == WANG_TERMS_FOR_GOATOOLS:
            dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
            found, theirs = measured(partial(with_goatools, terms, dag))
            yield beside(work, ours, "goatools", theirs, difference=np.abs(similarity - found).max())


def beside_goatools_gaf(obo: Path, packed: Path, folder: Path) -> Row:
    """`difference` is the share of gene-term pairs that only one side has."""
    from goatools.anno.gaf_reader import GafReader
    from goatools.anno.update_association import update_association
    from goatools.obo_parser import GODag

    gaf = folder / "annotations.gaf"  # goatools reads no gzip
    gaf.write_text(read_text(packed))
    ontology = load_ontology(obo, Ledger())

    def with_genelore() -> tuple[np.ndarray, sparse.csr_array]:
        annotations = read_annotations(gaf, Ledger())
        mapper = GeneMapper.of(annotations.identifiers)
        direct, _ = annotation_matrices(annotations, ontology, mapper.genes, mapper, "all", Ledger())
        return mapper.genes, ontology.hierarchy.close(direct)

    def with_goatools() -> dict[str, set[str]]:
        terms_of_gene = GafReader(str(gaf), prt=None).get_id2gos(namespace="all", prt=None)
        update_association(terms_of_gene, dag, {"part_of"}, prt=None)
        return terms_of_gene

    (genes, closed), ours = measured(with_genelore)
    dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
    found, theirs = measured(with_goatools)
    rows, columns = closed.nonzero()
    our_pairs = set(zip(genes[rows], ontology.hierarchy.terms[columns], strict=True))
    their_pairs = {(gene, term) for gene, terms in found.items() for term in terms}
    difference = len(our_pairs ^ their_pairs) / len(our_pairs | their_pairs)
    return beside("reading and propagating the human GAF", ours, "goatools", theirs, difference=difference)
