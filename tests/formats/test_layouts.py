"""Other tools' exports, and tables whose columns the data must settle."""

import h5py
import numpy as np
import pandas as pd
import pytest
from input_files import human_genes, knowing, read, workbook

from genelore.errors import InputError
from genelore.formats.annotations import read_annotations
from genelore.formats.associations import read_associations
from genelore.formats.catalogue import LAYOUTS
from genelore.formats.domains import read_domains
from genelore.formats.genes import read_genes
from genelore.formats.matrices import read_matrix
from genelore.formats.namespaces import NAMESPACES
from genelore.formats.networks import read_edges, read_hits
from genelore.formats.sequences import read_proteins
from genelore.genes.names import first_name
from genelore.ledger import Ledger


def tabs(text):
    return text.replace(" ", "\t").replace("~", " ")


@pytest.fixture(scope="module")
def human(tmp_path_factory):
    return human_genes(tmp_path_factory.mktemp("hgnc"))


@pytest.fixture
def known(tmp_path, human):
    """The firm genes of a file."""

    def of(content, **read_as):
        links, _ = read(read_associations, tmp_path, content, clues=knowing(human, **read_as))
        return human.resolve(links["gene"][links["flag"] == ""], Ledger()).tolist()

    return of


@pytest.fixture
def values(tmp_path, human):
    def of(content, name="input.txt", **read_as):
        matrix, _ = read(read_matrix, tmp_path, content, name, clues=knowing(human, **read_as))
        return dict(zip(human.resolve(matrix.index, Ledger()), matrix.to_numpy().tolist(), strict=True))

    return of


@pytest.fixture
def edges(tmp_path, human):
    def of(content, name="input.txt", **read_as):
        found, _ = read(read_edges, tmp_path, content, name, clues=knowing(human, **read_as))
        ends = (human.resolve(found[end], Ledger()) for end in ("first", "second"))
        return {(min(a, b), max(a, b)): weight for a, b, weight in zip(*ends, found["weight"], strict=True)}

    return of


def test_each_layout_can_be_recognised_and_names_known_namespaces():
    for layout in LAYOUTS:
        assert layout.signature or set(layout.cells) <= set(layout.headless.split()) != set()
        assert {*layout.genes.values(), *layout.partners.values()} <= set(NAMESPACES)


@pytest.mark.parametrize(
    "text",
    [
        '"","x"\n"10","TP53"\n"11","NAN1"\n',
        ",0\n12,TP53\n13,NAN1\n",
        "V1\nTP53\nNAN1\n",
        "hgnc id\n11998\n12\n",
        "gene symbol,hgnc id,allelic requirement,confidence category\n"
        "TP53,11998,a,strong\nNAN1,12,a,definitive\nNAT2,7646,a,limited\n",
        '"A LIST","",""\n"+++","+++","+"\n"GENE SYMBOL","GENE ID (HGNC)","CLASSIFICATION"\n"+++","+++","+"\n'
        '"TP53","HGNC:11998","Moderate"\n"NAT2","HGNC:7646","Refuted"\n"NAN1","HGNC:12","Strong"\n',
        tabs(
            "gene_curie gene_symbol classification_title\nHGNC:11998 TP53 Strong\nHGNC:12 NAN1 Definitive\n"
            "HGNC:7646 NAT2 Animal~Model~Only\nHGNC:13 MARCHF1 No~Known~Disease~Relationship\n"
        ),
        "our verdict,who\nDefinitive,TP53\nDisputed,NAT2\nStrong,NAN1\nLimited,MARCHF1\n",
        "TP53 (type 10)\nNAN1\n",
        "['TP53', 'NAN1']\n",
    ],
)
def test_known_genes(known, text):
    assert known(text) == ["TP53", "NAN1"]


def test_mim2gene_is_no_list_of_disease_genes(known):
    with pytest.raises(InputError, match="with or without a disease"):
        known("# MIM Number\tMIM Entry Type (see FAQ)\tEntrez Gene ID (NCBI)\n191170\tgene\t7157\n")


def test_two_columns_of_genes_are_shown_and_a_key_settles_them(known):
    text = "bait,partner\nTP53,NAN1\nNAT2,MARCHF1\n"
    with pytest.raises(
        InputError, match=r"'bait' \(TP53, NAT2\) or in 'partner' \(NAN1, MARCHF1\).*gene_column"
    ):
        known(text)
    assert known(text, gene_column="partner") == known(text, gene_column="2") == ["NAN1", "MARCHF1"]
    assert known(text.replace("bait", "gene")) == ["TP53", "NAT2"]
    with pytest.raises(InputError, match="no column 'prey' for `gene_column`"):
        known(text, gene_column="prey")


def test_numbers_that_fit_another_namespace_better(known):
    with pytest.raises(InputError, match=r"33% are entrez ids and 100% hgnc ids.*`ids`"):
        known("11998\n7646\n10\n")
    assert known("11998\n7646\n10\n", ids="hgnc") == ["TP53", "NAT2", "NA"]


def test_ids_that_disagree_are_named(tmp_path, human):
    text = "symbol,entrez_id\nTP53,7157\nNAN1,12\nNAT2,13\n"
    links, ledger = read(read_associations, tmp_path, text, clues=knowing(human))
    assert human.resolve(links["gene"], ledger).tolist() == ["TP53", "NAN1", "MARCHF1"]
    assert "NAT2 is NAT2 but 13 is MARCHF1" in ledger.warnings[0]


ROWS = [["gene", "a", "b"], ["TP53", 1234, 2], ["NAN1", 30, 4]]


@pytest.mark.parametrize(
    "content",
    [
        '"","gene","a","b"\n"13","TP53",1234,2\n"10","NAN1",30,4\n',
        ",a,b\n7157,1234,2\n12,30,4\n",
        tabs(
            "Geneid Chr Start End Strand Length a b\nTP53 17;17 1;9 5;12 +;+ 9 1234 2\nNAN1 1 7 9 - 3 30 4\n"
        ),
        tabs("Name Length EffectiveLength TPM NumReads\nTP53 900 750.5 1234 2\nNAN1 600 450 30 4\n"),
        tabs("N_unmapped 9 9\nN_noFeature 5 5\nTP53 1234 2\nNAN1 30 4\n__no_feature 1 1\nTotal 1264 6\n"),
        tabs("gene heat \n rep1 rep2\nTP53 1234 2\nNAN1 30 4\n"),
        tabs("target_id length eff_length est_counts tpm\nTP53 900 750.5 1234 2\nNAN1 600 450 30 4\n"),
        tabs("gene_id length effective_length expected_count TPM\nTP53 900 750 1234 2\nNAN1 600 450 30 4\n"),
        tabs("Gene~ID Reference Strand Start End Coverage TPM\nTP53 17 + 5 9 1234 2\nNAN1 1 - 7 8 30 4\n"),
        tabs("YORF GWEIGHT a b\nEWEIGHT  1 1\nTP53 1 1234 2\nNAN1 1 30 4\n"),
        "Name,a,b\nT1|ENSG00000141510.1|x|TP53|10|coding,1234,2\nNAN1,30,4\n",
        "gene,a,b\nTP53 (7157),1234,2\nNAN1|12,30,4\n",
        "gene;°C;µM\nTP53;1234;2\nNAN1;30;4\n".encode("cp1252"),
        workbook(legend=[["Table S1"], ["Counts in 2 samples"]], data=ROWS),
    ],
)
def test_tables(values, content):
    assert values(content) == {"TP53": [1234, 2], "NAN1": [30, 4]}


def test_two_sheets_of_genes_need_a_key(values):
    book = workbook(heat=ROWS, cold=[["gene", "a"], ["NAT2", 0.5]])
    with pytest.raises(InputError, match=r"sheets 'heat' and 'cold'.*`sheet`"):
        values(book)
    assert values(book, sheet="cold") == {"NAT2": [0.5]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene;a\nTP53;1.234\nNAN1;30\n", "the dot in '1.234' may mark decimals or thousands"),
        ("gene\ta\n7,157\t10\n12\t11\n", "'7,157' in 'gene' is an id written as an amount"),
        ("liver,lung\n10,0.5\n11,2\n99,1.5\n", "only 67% of 'liver'"),
        ("gene\ta\nTP53\t1.234\nNAN1\t0,5\n", "the dot in '1.234'"),
        ("gene;a\nTP53;1,234\nNAN1;0.5\n", "the comma in '1,234'"),
        (
            "gene,tissue,x\n"
            + "".join(f"{gene},{at},1.5\n" for gene in ("TP53", "NAT2", "NAN1") for at in "ab"),
            "Pivot",
        ),
    ],
)
def test_tables_that_could_be_misread(values, text, message):
    with pytest.raises(InputError, match=message):
        values(text)


def test_uniprots_embeddings_and_a_filtered_data_frame(tmp_path, values):
    with h5py.File(tmp_path / "made.h5", "w") as file:
        file["P04637"], file["P11245"] = np.array([1, 2], "f2"), np.array([[2, 4], [4, 4]], "f2")
    frame = pd.DataFrame({"a": [1.0, 3], "who": ["TP53", "NAT2"], "b": [2, 4]}, index=[13, 10])
    expected = {"TP53": [1, 2], "NAT2": [3, 4]}
    assert (
        values((tmp_path / "made.h5").read_bytes(), "x.h5")
        == values(frame.to_parquet(), "x.parquet")
        == expected
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('"","Var1","Var2"\n"10","TP53","NAT2"\n"11","TP53","NAN1"\n', "x.csv"),
        (tabs("TP53 binds~to NAT2\nTP53 binds~to NAN1\n"), "x.sif"),
        (tabs("TP53 activates NAT2\nTP53 activates NAN1\n"), "x.txt"),
        ("TP53 pp NAT2 NAN1\n", "x.txt"),
        (
            tabs(
                "#ID(s)~interactor~A ID(s)~interactor~B Taxid~interactor~A Taxid~interactor~B Negative\n"
                "uniprotkb:P04637 uniprotkb:P11245 taxid:9606(human) taxid:9606(human) false\n"
                "uniprotkb:P04637 entrez~gene/locuslink:12 taxid:9606 taxid:9606 false\n"
                "uniprotkb:P11245 entrez~gene/locuslink:12 taxid:9606 taxid:9606 true\n"
                "uniprotkb:P11245 uniprotkb:P02340 taxid:9606 taxid:10090 false\n"
            ),
            "x.mitab",
        ),
        (tabs("TP53 NAT2 Activation 22761861\nTP53 NAN1 Unknown 9792724\n"), "x.tsv"),
        ("TP53 NAT2 {'weight': 1.0}\nTP53 NAN1 {'weight': 1}\n", "x.edgelist"),
        (",NAN1,X7157,NAT2\n7157,1,0,1\nNAT2,0,1,0\nNAN1,0,1,0\n", "x.csv"),
        ("a,b,a id,b id\nTP53,NAT2,7157,10\nNAN1,TP53,12,7157\n", "x.csv"),
    ],
)
def test_networks(edges, text, name):
    assert edges(text, name) == {("NAT2", "TP53"): 1, ("NAN1", "TP53"): 1}


def test_keys_settle_the_ends_and_the_weight(edges):
    text = "one,two,three,r,n\nTP53,NAT2,NAN1,0.5,7\nNAT2,NAN1,TP53,0.25,9\n"
    with pytest.raises(InputError, match=r"any two of 'one' .*'two' .*'three' .*`ends`"):
        edges(text)
    with pytest.raises(InputError, match=r"the weight could be 'r' \(0.5\) or 'n' \(7\).*`weight`"):
        edges(text, ends=["one", "two"])
    assert edges(text, ends=["one", "two"], weight="r") == {("NAT2", "TP53"): 0.5, ("NAN1", "NAT2"): 0.25}
    assert set(edges(text, ends=["1", "3"], weight="none").values()) == {1}


def test_hits_in_another_database_are_refused(tmp_path):
    with pytest.raises(InputError, match="against itself"):
        read(read_hits, tmp_path, tabs("A sp1 90 100 0 0 1 100 1 100 1e-9 50\n"))


SWISSPROT = """ID   ONE_HUMAN               Reviewed;           4 AA.
AC   P1;
GN   Name=ONE {ECO:0000312}; Synonyms=UNO;
DR   GO; GO:0000001; P:made up; IDA:UniProtKB.
SQ   SEQUENCE   4 AA;  500 MW;  0000000000000000 CRC64;
     MKVL
//
"""


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        (
            tabs(
                "P1 a~protein  GO:0000001  X NCBITaxon:1 IC GO:0000003\nP1 a not GO:0000002  X NCBITaxon:1 IDA \n"
            ),
            1,
        ),
        (tabs("GO:0000003 IC P1 GO:0000001 \n IDA P1 GO:0000002 NOT\n"), 1),
        (
            tabs(
                "GENE~PRODUCT~ID SYMBOL GO~TERM ECO~ID WITH/FROM\nP1 ONE GO:0000001 ECO:0000305 GO:0000003\n"
            ),
            0,
        ),
        (tabs("protein with/from term extension\nP1 GO:0000003 GO:0000001 part_of(GO:0000004)\n"), 0),
        (tabs("qpid ontology goid desc\nP1 BP 0000001 made~up\n"), 0),
        (tabs("#pacId locusName transcriptName peptideName GO\n370001 P1 P1.1 P1.1.p GO:0000001\n"), 0),
        (tabs("c m gene 1 9 . + . ID=P1\nc m mRNA 1 9 . + . ID=t;Parent=P1;Ontology_term=GO:0000001\n"), 0),
        ('"","gene","go"\n"1","P1","GO:0000001"\n', 0),
        (SWISSPROT, 0),
    ],
)
def test_a_gene_has_only_its_own_terms(tmp_path, text, negated):
    rows = read(read_annotations, tmp_path, text)[0].rows
    assert rows[~rows["negated"]][["gene", "term"]].to_numpy().tolist() == [["P1", "GO:0000001"]]
    assert rows["negated"].sum() == negated


def test_a_flat_file_gives_proteins(tmp_path):
    assert read(read_proteins, tmp_path, SWISSPROT)[0]["sequence"].tolist() == ["MKVL"]


@pytest.mark.parametrize(
    ("column", "cell"), [("max_annot_lvl", "Fer4_2,NifH"), ("tax_ceiling", "Fer4_2_10_70,NifH_80_277")]
)
def test_eggnogs_families_belong_to_its_query(tmp_path, column, cell):
    text = tabs(f"#query seed_ortholog {column} Preferred_name PFAMs\nP1 4932.PF00001 x nifH {cell}\n")
    found, _ = read(read_domains, tmp_path, text)
    assert (first_name(found["gene"]).tolist(), found["domain"].tolist()) == (
        ["P1", "P1"],
        ["Fer4_2", "NifH"],
    )


def test_protocadherins_and_antibody_chains_code_for_proteins(tmp_path):
    text = tabs(
        "hgnc_id symbol name locus_group uniprot_ids\nHGNC:1 PCDHA1 protocadherin other Q1\n"
        "HGNC:2 IGHV1 heavy~variable~1 other Q2\nHGNC:3 FRAXA fragile~site other \n"
    )
    assert read(read_genes, tmp_path, text)[0].table["coding"].tolist() == [True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "hgnc_id symbol name locus_group locus_type entrez_id\n"
        "HGNC:1 IGHM heavy~constant~mu other immunoglobulin~gene 3507\nHGNC:2 FRAXA site other fragile~site 5\n",
        "#tax_id GeneID Symbol LocusTag Synonyms type_of_gene\n"
        "9606 3507 IGHM - MU protein-coding\n9606 5 FRAXA - - other\n",
    ],
)
def test_gene_tables(tmp_path, text):
    genes = read(read_genes, tmp_path, tabs(text))[0].table
    assert genes[genes["coding"]][["gene", "entrez_id"]].to_numpy().tolist() == [["IGHM", "3507"]]
