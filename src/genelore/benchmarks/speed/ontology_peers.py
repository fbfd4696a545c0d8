"""Wang similarity and annotation files, beside goatools and go3. Reading the ontology is never timed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from genelore.benchmarks.speed.measure import Row, beside, measured
from genelore.formats.annotations import read_annotations
from genelore.formats.text import read_text
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.loading import load_ontology
from genelore.ontology.wang import wang_similarity

WANG_TERMS = 1500
REPEATS = 5


def beside_wang_peers(obo: Path) -> Iterator[Row]:
    """All pairs of random process terms."""
    import go3
    from goatools.obo_parser import GODag
    from goatools.semsim.termwise.wang import SsWang

    hierarchy = load_ontology(obo, Ledger()).hierarchy
    below_root = np.flatnonzero((hierarchy.aspects == "process") & ~hierarchy.is_top)
    chosen = np.random.default_rng(0).choice(below_root, WANG_TERMS, replace=False)
    terms = hierarchy.terms[chosen].tolist()
    similarity, ours = measured(lambda: wang_similarity(hierarchy, chosen, chosen), REPEATS)
    work = f"Wang similarity of {similarity.size:,} pairs"

    go3.load_go_terms(str(obo))
    counter = go3.build_term_counter([])
    (_, found), theirs = measured(lambda: go3.term_similarity_matrix(terms, "wang", counter), REPEATS)
    yield beside(work, ours, "go3", theirs, difference=np.abs(similarity - found).max())

    dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)

    def with_goatools() -> list[list[float]]:
        wang = SsWang(terms, dag, {"part_of"})
        return [[wang.get_sim(first, second) for second in terms] for first in terms]

    found, theirs = measured(with_goatools)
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
        mapper = GeneMapper.from_annotations(annotations)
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
