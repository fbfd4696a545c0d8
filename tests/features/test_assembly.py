from functools import partial

import numpy as np
import pytest
from input_files import human_genes, knowing, read

from genelore.errors import InputError
from genelore.features.assembly import assemble_evidence
from genelore.features.reading import read_evidence
from genelore.genes.mapper import GeneMapper


@pytest.fixture
def assemble(tmp_path):
    human = human_genes(tmp_path)

    def of(genes=None, mapper=human, **texts):
        files = {
            kind: read(partial(read_evidence, kind), tmp_path, text, clues=knowing(mapper))
            for kind, text in texts.items()
        }
        sources, ledgers = ({kind: pair[at] for kind, pair in files.items()} for at in (0, 1))
        return *assemble_evidence(sources, mapper, ledgers, genes)[:2], ledgers

    return of


def test_files_are_joined_and_the_first_spelling_wins(assemble):
    evidence, keys, _ = assemble(
        table="gene,x\np53,1\nnovel,2\n", network="9606.ENSG00000141510 9606.NOVEL\n9606.NOVEL 9606.NAT2\n"
    )
    assert (evidence.genes.tolist(), keys.tolist()) == (["p53", "novel", "NAT2"], ["TP53", "novel", "NAT2"])
    assert evidence.blocks["table"].present.tolist() == [True, True, False]
    np.testing.assert_array_equal(evidence.blocks["table"].values.ravel(), [1, 2, np.nan])
    assert evidence.blocks["network"].values.toarray().tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_a_given_gene_list_sets_the_rows(assemble):
    evidence, _, ledgers = assemble(["NA", "NAT2", "TP53"], network="7157,10\n10,14\n10,999\n")
    assert evidence.blocks["network"].values.toarray().tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 0]]
    assert evidence.blocks["network"].present.tolist() == [False, True, True]
    assert ledgers["network"].counts["edges to genes outside the study dropped"] == 2


def test_repeats_are_averaged_or_united(assemble):
    evidence, _, ledgers = assemble(
        ["TP53", "NAT2"],
        table="gene,x,y\nTP53,1,NA\n7157,3,5\np53,100,100\nAAC2,7,8\n",
        domains="TP53\tPF00001\nP04637\tPF00001;PF00002\n",
        network="TP53 NAT2 0.25\np53 NAT2 0.5\np53 TP53 1\n",
    )
    assert evidence.blocks["table"].values.tolist() == [[2, 5], [7, 8]]
    assert evidence.blocks["domains"].values.toarray().tolist() == [[1, 1], [0, 0]]
    assert evidence.blocks["network"].values.toarray().tolist() == [[0, 0.5], [0.5, 0]]
    assert ledgers["table"].examples["rows dropped as another row names their gene better"] == ["p53"]


def test_a_date_is_not_a_gene(assemble):
    evidence, _, _ = assemble(table="gene,x\nTP53,1\n1-Mar,2\n1-Mar,3\n")
    assert evidence.genes.tolist() == ["TP53"]


def test_a_uniprot_header_falls_back_on_its_gene_name(assemble):
    evidence, keys, _ = assemble(sequences=">tr|A0A001|X_HUMAN A protein GN=NAT2\nMKVLWAALLV\n")
    assert (evidence.genes.tolist(), keys.tolist()) == (["A0A001"], ["NAT2"])


def test_biogrid_keeps_the_organism_of_the_study(assemble):
    names = [
        f"{kind} Interactor {end}"
        for kind in ("Entrez Gene", "Official Symbol", "Organism ID")
        for end in "AB"
    ]
    rows = ["1\t7157\t10\tTP53\tNAT2\t9606\t9606", "2\t7157\t901\tTP53\tNa\t9606\t10090"]
    rows += [f"3\t90{end}\t901\tNan{end}\tNa\t10090\t10090" for end in "123"]
    evidence, _, ledgers = assemble(
        network="\n".join(["\t".join(["#BioGRID Interaction ID", *names]), *rows])
    )
    assert evidence.genes.tolist() == ["TP53", "NAT2"]
    assert evidence.blocks["network"].values.nnz == 2
    assert ledgers["network"].facts["taxon"] == "9606"


def test_ids_that_hardly_overlap(assemble):
    with pytest.raises(InputError, match=r"only 0 ids of the features 'table'.*YAL001C, YAL002W.*TP53, NAT2"):
        assemble(table="gene,x\nYAL001C,1\nYAL002W,2\n")


def test_genes_in_columns(assemble):
    with pytest.raises(InputError, match="genes in columns"):
        assemble(table="sample,TP53,NAT2\nliver,1,2\nlung,3,4\n")


def test_an_empty_mapper_keeps_every_gene(assemble):
    evidence, _, _ = assemble(mapper=GeneMapper(), table="gene,x\n4932.YAL001C,1\n=SUM(A1),2\n")
    assert evidence.genes.tolist() == ["YAL001C", "=SUM(A1)"]
