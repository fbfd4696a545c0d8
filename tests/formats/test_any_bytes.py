"""Whatever a file holds, a reader gives data or an InputError."""

import os
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from input_files import ARFF, GENBANK, HGNC, OBO, gaf, gaf_row, write

from genelore.errors import InputError
from genelore.features.assembly import assemble_evidence
from genelore.features.reading import read_evidence
from genelore.formats.annotations import read_annotations
from genelore.formats.arff import read_arff
from genelore.formats.associations import read_associations
from genelore.formats.coordinates import read_coordinates, read_regions
from genelore.formats.genes import read_genes
from genelore.formats.id_maps import read_id_map
from genelore.formats.patients import read_patients
from genelore.formats.sequences import read_proteins
from genelore.genes.linking import linked
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.loading import load_ontology

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "25"))
PIECES = [
    *"\t\n\r,;\"' #!>{}[]|/@%?:-.=0",
    "NA",
    "inf",
    "1e999",
    "gene",
    "é",
    "GO:0000001",
    "root",
    "[Term]\n",
]
OMIM = "#Phenotype\tGene Symbols\tMIM Number\n{A}, 100000 (3)\tA1, B1\t200000\nB (2)\tC1\t300000\n"


def evidence(kind, path, ledger):
    return assemble_evidence({"x": read_evidence(kind, path, ledger)}, GeneMapper(), {"x": ledger})


READERS = {
    "ontology": (load_ontology, [OBO]),
    "annotations": (
        lambda path, ledger: GeneMapper.of(read_annotations(path, ledger).identifiers),
        [
            gaf(gaf_row("S1", "GO:0000001")),
            GENBANK,
            "gene,term,evidence\nA,GO:0000001,IDA\nB,GO:0000002,IC\n",
        ],
    ),
    "genes": (read_genes, [HGNC, "gene\nA\nA\n"]),
    "id map": (
        lambda path, ledger: linked(GeneMapper(), read_id_map(path, ledger), ledger),
        ["A\tB\nC\tD\n", HGNC],
    ),
    "table": (partial(evidence, "table"), ["gene\ta\tb\nG1\t1\t2\nG2\t3,5\tNA\n", "G1,1\nG2,2\n"]),
    "knockouts": (
        partial(evidence, "knockouts"),
        ["A1CF\t29974\tA1cf\tMGI:1917115\tMP:0005367, MP:0005369\t\n"],
    ),
    "patients": (
        read_patients,
        [
            "case\tphenotypes\tgene\none\tHP:0001166;HP:0001083\tA\n",
            '{"id": "one", "phenotypicFeatures": [{"type": {"id": "HP:0001166"}, "excluded": true}]}',
        ],
    ),
    "network": (partial(evidence, "network"), ["A B 1\nB C 2\n", ",A,B\nA,0,1\nB,1,0\n"]),
    "hits": (partial(evidence, "hits"), ["A\tB" + "\t0" * 9 + "\t50\n"]),
    "domains": (partial(evidence, "domains"), ["gene,pfam\nA,PF00001\nB,\n", "A\tx;y\n"]),
    "proteins": (read_proteins, [">a GN=b\nMKV\n>c\nMW\n", GENBANK]),
    "arff": (read_arff, [ARFF, ARFF + "{1 2, 3 GO1}\n"]),
    "associations": (read_associations, [OMIM, "A\nB\n", "gene\tfrequency\tclass\nA\t1/2\tx\n"]),
    "coordinates": (read_coordinates, ["1\t1\t2\tA\n", '1\tx\tgene\t1\t2\t.\t+\t.\tgene_id "A"\n']),
    "regions": (read_regions, ["1\t1\t2\n", "chr1:1-2\n"]),
}


@st.composite
def damaged(draw, samples):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at] + draw(st.sampled_from(PIECES)) + text[at + draw(st.sampled_from([0, 1, 5, 10_000])) :]
        )
    return text


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=EXAMPLES, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_data_or_a_clear_error(tmp_path_factory, name, data):
    reader, samples = READERS[name]
    soup = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
    content = data.draw(st.one_of(damaged(samples), damaged(samples[:1]), soup, st.binary(max_size=40)))
    path = write(tmp_path_factory.getbasetemp(), content)
    try:
        reader(path, Ledger())
    except InputError as error:
        assert str(error).startswith(str(path))
