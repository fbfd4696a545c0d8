import numpy as np
import pytest
from input_files import human_genes, knowing, read

from genelore.errors import InputError
from genelore.formats.associations import read_associations, read_disease_titles


@pytest.fixture
def links(tmp_path):
    mapper = human_genes(tmp_path)

    def of(text, *columns, **options):
        table, ledger = read(read_associations, tmp_path, text, clues=knowing(mapper), **options)
        table["gene"] = mapper.resolve(table["gene"], ledger)
        return table[["gene", *columns]].to_numpy().tolist()

    return of


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nNAT2\nNA\n",
        "# my genes\nGene\np53\n\naac2 \nNA",
        "TP53, NAT2, NA\n",
        "TP53 NAT2\nNA\n",
        "TP53,NAT2\nNA,\n",
        "TP53\nNAT2 # seen twice\nNA\n",
        "Gene Symbol,Description,Category,Relevance score\nTP53,a,Protein Coding,9.5\nNAT2,b,x,3\nNA,c,x,1\n",
        'disease,genes\nsome,"TP53, NAT2"\nother,NA\n',
    ],
)
def test_lists_and_tables(links, text):
    assert links(text) == [["TP53"], ["NAT2"], ["NA"]]


def test_morbidmap(links):
    text = (
        "# Copyright\n# Phenotype\tGene/Locus And Other Related Symbols\tMIM Number\tCyto Location\n"
        "Li-Fraumeni syndrome, type 1, 151623 (3)\tTP53, LFS1\t191170\t17p13.1\n"
        "[Acetylation, slow], 243400 (3)\tUNKNOWN, AAC2\t612182\t8p22\n"
        "{Glioma}, 137800 (3)\tTP53, LFS1\t191170\t17p13.1\n"
        "?Marrow failure (3)\tTP53, LFS1\t191170\t17p13.1\n"
        "Mapped only (2)\tNAN1\t600000\t1p1\n# Phenotype mapping key:\n"
    )
    assert links(text, "disease", "title", "flag") == [
        ["TP53", "OMIM:151623", "Li-Fraumeni syndrome, type 1", ""],
        ["NAT2", "OMIM:243400", "Acetylation, slow", "non-disease"],
        ["TP53", "OMIM:137800", "Glioma", "susceptibility"],
        ["TP53", "OMIM:191170", "Marrow failure", "provisional"],
        ["NAN1", "OMIM:600000", "Mapped only", "molecular basis unknown"],
    ]


def test_genemap2(links):
    text = (
        "# Chromosome\tMIM Number\tGene Symbols\tApproved Gene Symbol\tEntrez Gene ID\tPhenotypes\n"
        "chr17\t191170\tP53, LFS1\t\t7157\tA syndrome (2), 151623 (3), Autosomal dominant; {Glioma}, 137800 (3)\n"
        "chr8\t612182\tNAT2\tNAT2\t10\t\n"
    )
    assert links(text, "disease", "flag") == [
        ["TP53", "OMIM:151623", ""],
        ["TP53", "OMIM:137800", "susceptibility"],
    ]


def test_mim2gene_medgen(links):
    text = (
        "#MIM number\tGeneID\ttype\tSource\tMedGenCUI\tComment\n100050\t-\tphenotype\t-\tC1\t-\n"
        "191170\t7157\tgene\t-\t-\t-\n151623\t7157\tphenotype\t GeneMap\tC2\t-\n"
        "243400\t10\tphenotype\t GeneMap\tC3\tnondisease; question\n"
    )
    assert links(text, "disease", "flag") == [
        ["TP53", "OMIM:151623", ""],
        ["NAT2", "OMIM:243400", "non-disease"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ncbi_gene_id\tgene_symbol\thpo_id\thpo_name\tfrequency\tdisease_id\n10\tTP53\tHP:0000007\tx\t-\tOMIM:243400\n",
        "hpo_id\thpo_name\tncbi_gene_id\tgene_symbol\tdisease_id\nHP:0000007\tx\t999\tNAT2\tOMIM:243400\n",
        "#Format: HPO-id<tab>HPO label<tab>entrez-gene-id<tab>entrez-gene-symbol<tab>Additional Info from G-D "
        "source<tab>G-D source<tab>disease-ID for link\nHP:0000007\tx\t10\tTP53\t-\tmim2gene\tOMIM:243400\n",
    ],
)
def test_hpo_layouts_trust_the_id_before_the_symbol(links, text):
    assert links(text, "disease", "phenotype", "flag") == [["NAT2", "OMIM:243400", "HP:0000007", ""]]


def test_hpo_frequencies(links):
    text = "gene_symbol\thpo_id\tfrequency\n" + "".join(
        f"TP53\tHP:0000001\t{share}\n" for share in ["1/4", "12.5%", "HP:0040280", "-", "0/3"]
    )
    np.testing.assert_array_equal([row[1] for row in links(text, "frequency")], [0.25, 0.125, 1, np.nan, 0])


def test_polygenic_and_amber_links_are_flagged(links):
    hpo = "ncbi_gene_id\tassociation_type\tdisease_id\nNCBIGene:10\tPOLYGENIC\tOMIM:1\nNCBIGene:11\tMENDELIAN\tOMIM:2\n"
    assert links(hpo, "flag") == [["NAT2", "susceptibility"], ["NA", ""]]
    panel = "Entity Name\tEntity type\tGene Symbol\tOmim\tGEL_Status\nTP53\tgene\tTP53\t10\t3\nNA\tgene\tNA\t\t2\n"
    assert links(panel, "flag") == [["TP53", ""], ["NA", "provisional"]]


def test_classes(links):
    goh = 'ID,Name,Genes,OMIM ID,Chromosome,Class\n1,"Slow, mild","AAC2, TP53",10,8p22,Metabolic\n'
    assert links(goh, "title", "class") == [["NAT2", "Slow, mild", "Metabolic"]]
    gmt, expected = (
        "one\tnote\tTP53\tNAT2\ntwo\t\tTP53\n",
        [["TP53", "one"], ["NAT2", "one"], ["TP53", "two"]],
    )
    assert links(gmt, "class", name="sets.gmt") == links(gmt, "class", sets=True) == expected
    assert links("gene\tclass\nTP53\tone\nNAT2\tone\nTP53\ttwo\n", "class", sets=True) == expected
    assert links("TP53,one\nNAT2,one\nTP53,two\n", "class") == expected


def test_hpoa_gives_titles_but_no_genes(tmp_path):
    text = "#version: 2025-01-16\ndatabase_id\tdisease_name\thpo_id\nOMIM:1\tOne\tHP:1\nOMIM:1\tOne\tHP:2\n"
    assert read(read_disease_titles, tmp_path, text)[0].to_dict() == {"OMIM:1": "One"}
    with pytest.raises(InputError, match="no genes"):
        read(read_associations, tmp_path, text)
