import pandas as pd
import pytest
from input_files import read

from genelore.errors import InputError
from genelore.formats.coordinates import read_coordinates, read_regions
from genelore.genes.names import split_spellings
from genelore.ledger import Ledger

MANE = (
    "#NCBI_GeneID\tEnsembl_Gene\tHGNC_ID\tsymbol\tRefSeq_nuc\tMANE_status\tGRCh38_chr\tchr_start\tchr_end\n"
)


@pytest.mark.parametrize(
    "text",
    [
        MANE + "GeneID:1\tENSG1.1\tHGNC:1\tAR\tNM_1\tMANE Select\tNC_000023.11\t101\t150\n"
        "GeneID:1\tENSG1.1\tHGNC:1\tAR\tNM_2\tMANE Plus Clinical\tNC_000023.11\t120\t200\n",
        '##description: GRCh38\nchrX\tH\tgene\t101\t200\t.\t+\t.\tgene_id "ENSG1"; gene_name "AR";\n'
        'chrX\tH\texon\t90\t120\t.\t+\t.\tgene_id "ENSG1"; gene_name "AR";\n',
        'X\tU\texon\t101\t120\t.\t+\t.\tgene_id "AR";\nX\tU\texon\t150\t200\t.\t+\t.\tgene_id "AR";\n',
        "##gff-version 3\nX\tE\tgene\t101\t200\t.\t+\t.\tID=gene:ENSG1;Name=AR\n",
        "track name=genes\nchrX\t100\t200\tAR\t0\t+\n",
        "gene,chromosome,start,end\nAR,x,101,200\n",
    ],
)
def test_every_format_gives_the_same_span(tmp_path, text):
    (row,) = read(read_coordinates, tmp_path, text)[0].itertuples()
    assert (row.chromosome, row.start, row.end) == ("X", 101, 200)
    assert "AR" in split_spellings(pd.Series([row.gene]))["identifier"].tolist()


def test_the_build_is_noted_when_the_file_states_it(tmp_path):
    text = MANE + "GeneID:1\tENSG1\tHGNC:1\tAR\tNM_1\tMANE Select\tNC_000001.11\t1\t2\n"
    assert read(read_coordinates, tmp_path, text)[1].facts["build"] == "GRCh38"


def test_regions(tmp_path):
    expected = [["7", 1001, 2000]]
    assert read_regions("chr7:1,001-2,000", Ledger()).to_numpy().tolist() == expected
    for text in ("chr7\t1000\t2000\n", "7 1000 2000 locus\n", "# linkage\nchr7:1001-2000\n"):
        assert read(read_regions, tmp_path, text)[0].to_numpy().tolist() == expected


@pytest.mark.parametrize(
    "text", ["chr7\t1\t2\nchr7\t9\t5\n", "chr7\t1\t2\nchr7\t1\tend\n", "chr7:1-2\nTP53\n"]
)
def test_a_bad_region_names_its_line(tmp_path, text):
    with pytest.raises(InputError, match="line 2: expected a chromosome"):
        read(read_regions, tmp_path, text)


def test_bed_without_names_gives_no_genes(tmp_path):
    with pytest.raises(InputError, match="names no gene"):
        read(read_coordinates, tmp_path, "chr7\t1\t2\n")
