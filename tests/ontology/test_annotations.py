import pytest
from input_files import GENBANK, OBO, gaf, gaf_row, human_genes, read

from genelore.errors import InputError
from genelore.formats.annotations import read_annotations
from genelore.genes.mapper import GeneMapper
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.loading import load_ontology


def pairs(tmp_path, text, evidence="experimental", mapper=None, genes=None):
    """The positive and the negated pairs of gene and term number, and the ledger."""
    ontology = read(load_ontology, tmp_path, OBO)[0]
    annotations, ledger = read(read_annotations, tmp_path, text)
    mapper = mapper or GeneMapper.of(annotations.identifiers)
    genes = genes or list(mapper.genes)
    found = [
        {
            (genes[gene], int(ontology.hierarchy.terms[term][3:]))
            for gene, term in zip(*matrix.nonzero(), strict=True)
        }
        for matrix in annotation_matrices(annotations, ontology, genes, mapper, evidence, ledger)
    ]
    return *found, ledger


@pytest.mark.parametrize(("evidence", "genes"), [("experimental", "A"), ("all", "AB"), (["iea"], "B")])
def test_evidence_codes(tmp_path, evidence, genes):
    text = gaf(
        gaf_row("A", "GO:0000002"), gaf_row("B", "GO:0000002", "IEA"), gaf_row("C", "GO:0008150", "ND")
    )
    assert pairs(tmp_path, text, evidence)[0] == {(gene, 2) for gene in genes}


def test_a_table_without_codes_is_accepted(tmp_path):
    assert pairs(tmp_path, "A\tGO:0000001;GO:0000004\n")[0] == {("A", 1), ("A", 4)}


def test_not_overrules_its_term_and_those_below(tmp_path):
    rows = [gaf_row(gene, f"GO:000000{term}") for gene, term in ["A1", "A2", "A3", "B3"]]
    positive, negated, ledger = pairs(tmp_path, gaf(*rows, gaf_row("A", "GO:0000002", "IMP", "NOT")))
    assert (positive, negated) == ({("A", 1), ("B", 3)}, {("A", 2)})
    assert ledger.counts["annotations overruled by a NOT"] == 2


def test_a_computed_not_overrules_only_what_is_computed(tmp_path):
    rows = [gaf_row("A", "GO:0000003", "HDA"), gaf_row("B", "GO:0000003", "IEA")]
    rows += [gaf_row(gene, "GO:0000002", "IBA", "NOT") for gene in "AB"]
    assert pairs(tmp_path, gaf(*rows), "all")[:2] == ({("A", 3)}, {("B", 2)})


def test_high_throughput_experiments_are_experimental(tmp_path):
    codes = ["HTP", "HDA", "HMP", "HGI", "HEP"]
    assert pairs(tmp_path, gaf(*(gaf_row(code, "GO:0000002", code) for code in codes)))[0] == {
        (code, 2) for code in codes
    }


def test_old_and_new_terms_are_moved_or_counted(tmp_path):
    positive, _, ledger = pairs(tmp_path, "A\tGO:0000011\nB\tGO:0000005\nC\tGO:0000007\nD\tGO:0999999\n")
    assert positive == {("A", 1), ("B", 1)}
    assert ledger.counts["annotations moved to the term that replaced theirs"] == 2
    assert ledger.examples["annotations to obsolete or unknown terms dropped"] == ["GO:0000007", "GO:0999999"]


def test_few_experimental_annotations(tmp_path):
    rows = [gaf_row(f"G{number}", "GO:0000001", "IEA" if number else "IDA") for number in range(20)]
    with pytest.raises(InputError, match=r"only 1 of 20.*IEA 19, IDA 1.*`evidence: all`"):
        pairs(tmp_path, gaf(*rows))


def test_accessions_and_symbols_reach_a_gene_table(tmp_path):
    mapper = human_genes(tmp_path)
    rows = [
        gaf_row("P04637", "GO:0000001", symbol="NAT2", database="UniProtKB"),
        gaf_row("A0A001", "GO:0000002", symbol="AAC2", database="UniProtKB"),
        gaf_row("A0A002", "GO:0000003", symbol="OTHER", synonyms="TP53", database="UniProtKB"),
    ]
    assert pairs(tmp_path, gaf(*rows), mapper=mapper)[0] == {("TP53", 1), ("NAT2", 2)}


def test_an_earlier_release_under_other_ids(tmp_path):
    later = gaf(gaf_row("S9", "GO:0000003", synonyms="YAL001C"))
    mapper = GeneMapper.of(read(read_annotations, tmp_path, later)[0].identifiers)
    assert pairs(tmp_path, GENBANK, mapper=mapper)[0] == {("S9", 1)}


def test_other_genes_or_another_ontology(tmp_path):
    with pytest.raises(InputError, match=r"look like A1.*look like X1, X2.*id_maps"):
        pairs(tmp_path, "A1\tGO:0000001\n", genes=["X1", "X2"])
    with pytest.raises(InputError, match=r"no annotated term \(HP:0000001\)"):
        pairs(tmp_path, "A1\tHP:0000001\n")
