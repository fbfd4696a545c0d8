import gzip

import pytest
from input_files import GENBANK, gaf, gaf_row, read

from genelore.errors import InputError
from genelore.formats.annotations import read_annotations

ROWS = [gaf_row("S1", "GO:0000001", qualifier="enables"), gaf_row("S2", "GO:0000002", "IEA", "NOT|enables")]
EXPECTED = [["S1", "GO:0000001", "IDA", False], ["S2", "GO:0000002", "IEA", True]]


def rows(tmp_path, content):
    return read(read_annotations, tmp_path, content)[0].rows.to_numpy().tolist()


@pytest.mark.parametrize(
    "content",
    [
        gaf(*ROWS),
        gzip.compress(gaf(*ROWS).encode(), mtime=0),
        gaf(*(row.rstrip("\t") for row in ROWS)).replace("2.2", "2.0"),
        gaf(ROWS[0].removesuffix("\t"), ROWS[1]).replace("\n", "\r\n"),
        "\n".join(ROWS).replace("enables", "SOMETHING_NEW"),
        gaf(*ROWS).replace("NOT|enables", "contributes_to|not"),
        gaf(*ROWS).replace("\tenables", "\tcannot_tell").replace('5" name', '"name'),
        "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\n"
        "4932\tS1\tGO:0000001\tIDA\tenables\ta\n4932\tS2\tGO:0000002\tIEA\tNOT enables\tb\n",
    ],
)
def test_every_form_gives_the_same_annotations(tmp_path, content):
    assert rows(tmp_path, content) == EXPECTED


def test_the_release_and_the_taxon_are_noted(tmp_path):
    annotations, ledger = read(read_annotations, tmp_path, gaf(*ROWS))
    assert (ledger.facts["format"], ledger.facts["release"], annotations.taxon) == (
        "GAF 2.2",
        "2024-02-03",
        "559292",
    )


def test_a_database_number_cannot_pass_for_an_entrez_id(tmp_path):
    assert rows(tmp_path, gaf(gaf_row("2004", "GO:0000001", database="RGD")))[0][0] == "RGD:2004"


INTERPROSCAN = (
    "{}\t0c334e9075b2946fc422d31c0ad49365\t300\t{}\tPF00069\t"
    "Protein kinase domain\t1\t90\t1e-9\tT\t01-01-2024\tIPR000719\tKinase{}\n"
)


@pytest.mark.parametrize(
    "content",
    [
        "P1\tGO:0000001;GO:0000002\nP2\t\n",
        "P1\tGO:0000001\tGO:0000002\nP2\n",
        'gene,terms\nP1,"GO:0000001, GO:0000002"\nP2,\n',
        "term\tgene\nGO:0000001\tP1\ngo_0000002\tP1\n",
        INTERPROSCAN.format("P1", "Pfam", "\tGO:0000001(InterPro)|GO:0000002\t-")
        + INTERPROSCAN.format("P2", "CDD", ""),
        "## emapper-2.1\n#query\tseed_ortholog\tevalue\tPreferred_name\tGOs\n"
        "P1\t4932.X\t1e-9\tabc\tGO:0000001,GO:0000002\nP2\t4932.Y\t1e-9\tdef\t-\n## 2 queries scanned\n",
    ],
)
def test_tables_without_evidence_codes(tmp_path, content):
    assert rows(tmp_path, content) == [["P1", "GO:0000001", "", False], ["P1", "GO:0000002", "", False]]


def test_evidence_codes_of_a_table_without_a_header(tmp_path):
    assert [row[2] for row in rows(tmp_path, "P1\tGO:0000001\tIEA\nP2\tGO:0000001\tIC\n")] == ["IEA", "IC"]


def test_genbank_qualifiers(tmp_path):
    found = [row[:3] for row in rows(tmp_path, GENBANK)]
    assert found == [
        ["YAL001C", "GO:0000001", "IDA"],
        ["YAL001C", "GO:0000001", "IMP"],
        ["YAL001C", "GO:0000004", "IEA"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gaf(*ROWS)[:-40], "line 4: has 10 columns.*cut off"),
        (gaf(), "no data"),
        (GENBANK[:-30], "cut off"),
        ("!gpad-version: 2.0\nSGD:S1\t\tRO:1\tGO:0000001\n", "GPAD"),
        ("gene\tterm\nP1\tkinase\n", "no gene with a term"),
    ],
)
def test_bad_annotations(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        rows(tmp_path, content)
