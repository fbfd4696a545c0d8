from functools import partial

import numpy as np
import pandas as pd
import pytest
from input_files import GENBANK, read

from genelore.errors import InputError
from genelore.features.assembly import assemble_evidence
from genelore.features.reading import read_evidence
from genelore.formats import limits
from genelore.formats.sequences import read_proteins
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import first_name, split_spellings
from genelore.ledger import Ledger


def evidence(kind, tmp_path, text, **options):
    found, ledger = read(partial(read_evidence, kind), tmp_path, text, **options)
    return first_name(pd.Series(found.genes, dtype="str")).tolist(), found.blocks[""], ledger


def graph(kind, tmp_path, text):
    genes, block, _ = evidence(kind, tmp_path, text)
    assert (block.values != block.values.T).nnz == 0
    edges = block.values.tocoo()
    triples = zip(edges.row, edges.col, edges.data, strict=True)
    return {genes[a] + genes[b]: round(float(weight), 3) for a, b, weight in triples if genes[a] <= genes[b]}


@pytest.mark.parametrize(
    "text",
    [
        "A B 0.5\nB C 0.25\n",
        "gene1,gene2,weight\nA,B,0.5\nB,A,0.5\nC,B,0.25\nB,C,0.25\n",
        "source\tkind\ttarget\tscore\nA\tx\tB\t0.5\nB\tx\tC\t0.25\n",
        "A\tA\t1\nA\tB\t0.1\nA\tB\t0.5\nB\tC\t-0.25\nA\tC\t0\nD\t\t\n",
        "A;B;0,5\nB;C;0,25\n",
        "protein1 protein2 textmining combined_score\nA B 900 500\nB C 0 250\n",
        ",A,B,C\nA,1,0.5,0\nB,0.5,1,0.25\nC,0,0.25,1\n",
    ],
)
def test_every_form_gives_the_same_weighted_graph(tmp_path, text):
    assert graph("network", tmp_path, text) == {"AB": 0.5, "BC": 0.25}


@pytest.mark.parametrize(
    "text",
    ["A,B\nB,C\n", "from\tto\nA\tB\nC\tB\nD\n", "A pp B\nB pp C\n", "bait,prey,pvalue\nA,B,0.01\nB,C,0.2\n"],
)
def test_every_form_gives_the_same_plain_graph(tmp_path, text):
    assert graph("network", tmp_path, text) == {"AB": 1, "BC": 1}


def test_what_a_network_loses_is_counted(tmp_path):
    genes, block, ledger = evidence("network", tmp_path, "10,20,1\n20,10,-2\n30,30,1\n10,40,0\n")
    assert dict(zip(genes, block.present, strict=True)) == {"10": True, "20": True, "30": False, "40": False}
    assert ledger.counts == {
        "rows read": 4,
        "edges with a zero or missing weight dropped": 1,
        "negative weights taken by their size": 1,
        "self-loops dropped": 1,
        "repeated or reversed edges merged": 1,
    }


def test_similarity_hits(tmp_path):
    row = "{}\t{}\t90\t100\t0\t0\t1\t100\t1\t100\t{}\t{}\n".format
    text = row("A", "A", 0, 500) + row("A", "B", 1e-20, 90) + row("B", "A", 1e-22, 95) + row("A", "C", 2, 20)
    assert graph("hits", tmp_path, text) == {"AB": 95}


@pytest.mark.parametrize(
    "text",
    [
        "A\tPF00001\nA\tPF00002\nB\tPF00002\n",
        "gene,domains\nA,PF00001;PF00002\nB,PF00002.12\n",
        "Gene stable ID,Gene name,Transcript stable ID,Pfam ID\nA,a,T1,PF00001\nA,a,T2,PF00002\n"
        "B,b,T3,PF00002\nB,b,T4,\n",
        "#Pfam-A regions from Pfam version 37.0\n#<seq id> <alignment start> <alignment end>\n"
        "A\t1\t9\t1\t9\tPF00001\tx\tDomain\nA\t1\t9\t1\t9\tPF00002\ty\tFamily\nB\t1\t9\t1\t9\tPF00002\ty\tFamily\n",
    ],
)
def test_every_form_gives_the_same_domains(tmp_path, text):
    as_read, ledger = read(partial(read_evidence, "domains"), tmp_path, text)
    joined, *_ = assemble_evidence({"x": as_read}, GeneMapper(), {"x": ledger})
    genes, block = joined.genes.tolist(), joined.blocks["x"]
    assert (genes, block.columns.tolist()) == (["A", "B"], ["PF00001", "PF00002"])
    assert block.values.toarray().tolist() == [[1, 1], [0, 1]]


def test_pfams_proteome_file_also_gives_families(tmp_path):
    row = "{}\t1\t9\t1\t9\t{}\t{}\tDomain\t1\t9\t9\t50.1\t2e-9\t{}\n".format
    text = row("A", "PF00001", "Peptidase_C1", "CL0125") + row("B", "PF00002", "Calpain", "No_clan")
    block = read(partial(read_evidence, "domains"), tmp_path, text)[0].blocks["families"]
    traits = [set(block.columns[columns]) for columns in block.values.tolil().rows]
    assert traits == [{"CL0125", "peptidase", "type Domain"}, {"PF00002", "calpain", "type Domain"}]


def test_raw_counts_are_logged_unless_told_otherwise(tmp_path):
    text = "gene\tliver\nA\t0\nB\t4095\n"
    _, block, ledger = evidence("table", tmp_path, text)
    assert (block.values.ravel().tolist(), block.columns.tolist()) == ([0, 12], ["log2(liver + 1)"])
    assert ledger.facts["scale"] == "log2(x + 1)"
    assert evidence("table", tmp_path, text, log=False)[1].values.max() == 4095
    assert evidence("embeddings", tmp_path, text)[1].values.max() == 4095


def test_constant_columns_and_empty_rows(tmp_path):
    _, block, ledger = evidence("table", tmp_path, "gene,x,same\nA,1,7\nB,2,7\nC,NA,?\n")
    np.testing.assert_array_equal(block.values, [[1, 7], [2, 7], [np.nan, np.nan]])
    assert block.present.tolist() == [True, True, False]
    assert ledger.examples["constant columns, which tell nothing"] == ["same"]


def test_proteins(tmp_path):
    text = ">sp|P1|ONE_YEAST A protein GN=ONE PE=1\nmkv\nLW*\n>4932.Y2\nMK\n>4932.Y2\nMKKK\n>empty\n"
    proteins, _ = read(read_proteins, tmp_path, text)
    assert proteins[["gene", "sequence"]].to_numpy().tolist() == [["P1", "MKVLW"], ["4932.Y2", "MKKK"]]
    assert split_spellings(proteins["spelling"])["identifier"].tolist() == ["P1", "ONE", "4932.Y2"]
    proteins, _ = read(read_proteins, tmp_path, GENBANK)
    assert proteins[["gene", "sequence"]].to_numpy().tolist() == [["YAL001C", "MVLTIYPD"]]


@pytest.mark.parametrize(
    ("header", "description"),
    [
        (
            "sp|P1|A_ECOLI Chaperone [2Fe-2S] DnaK OS=Escherichia coli OX=83333 GN=dnaK",
            "Chaperone [2Fe-2S] DnaK",
        ),
        ("NP_1.1 DNA repair protein RAD52 [Homo sapiens]", "DNA repair protein RAD52"),
        ("lcl|NC_1_prot_1 [gene=thrL] [protein=thr operon leader] [location=1..9]", "thr operon leader"),
        ("ENSP1 pep chromosome:GRCh38:1:5:9:1 gene:ENSG1 description:titin [Source:HGNC Symbol]", "titin"),
        ("ENSP1 pep chromosome:GRCh38:1:5:9:1 gene:ENSG1", ""),
        ("g1 =SUM(A1)\tkinase", "=SUM(A1) kinase"),
        ("g1", ""),
    ],
)
def test_a_protein_keeps_the_free_text_of_its_header(tmp_path, header, description):
    found, _ = read(partial(read_evidence, "sequences"), tmp_path, f">other its own\nMW\n>{header}\nMKV\n")
    assembled, _, _ = assemble_evidence({"proteins": found}, GeneMapper(), {"proteins": Ledger()})
    assert assembled.descriptions.tolist() == ["its own", description]


def test_a_domain_keeps_its_name(tmp_path):
    row = "P1\t0c334e9075b2946fc422d31c0ad49365\t300\tPfam\t{}\t{}\t1\t90\t1e-9\tT\t01-01-2024\t-\t-\n"
    _, block, _ = evidence("domains", tmp_path, row.format("PF00069", "Kinase") + row.format("PF00001", "-"))
    assert block.column_labels.tolist() == ["PF00001", "Kinase (PF00069)"]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("sequences", ">a\n" + "ACGT" * 10, "holds DNA"),
        ("sequences", "gene\tx\nA\t1\n", "neither FASTA"),
        ("network", "A\nB\n", "one column"),
        ("network", "A\tA\n", "no edge"),
        ("hits", "A\tB\t1\n", "12 columns"),
        ("domains", "gene\tdomain\nA\t-\n", "no domain"),
    ],
)
def test_the_wrong_kind_of_file(tmp_path, kind, text, message):
    with pytest.raises(InputError, match=message):
        evidence(kind, tmp_path, text)


@pytest.mark.parametrize("what", ["genes", "edges"])
def test_a_network_past_a_limit(tmp_path, monkeypatch, what):
    monkeypatch.setitem(limits.LIMITS, what, 1)
    with pytest.raises(InputError, match=f"more than 1 {what}"):
        evidence("network", tmp_path, "A B\nB C\nC D\n")


def test_mouse_knockouts_become_a_genes_named_phenotypes(tmp_path):
    rows = ["A1BG\t1\tA1bg\tMGI:2\t\t", "A1CF\t29974\tA1cf\tMGI:3\tMP:0005367, MP:0000002\t"]
    (tmp_path / "mgi.rpt").write_text("\n".join([*rows, "A1CF\t29974\tA1cf2\tMGI:4\tMP:0005369\t\n"]))
    evidence = read_evidence("knockouts", tmp_path / "mgi.rpt", Ledger())
    block = evidence.blocks[""]
    assert len(evidence) == 1 and "A1CF" in evidence.genes[0] and block.values.sum() == 3
    assert list(block.columns) == [
        "mouse kidney (MP:0005367)",
        "mouse muscle (MP:0005369)",
        "mouse phenotype (MP:0000002)",
    ]
