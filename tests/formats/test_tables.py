import bz2
import gzip
import io
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from input_files import knowing, read, workbook, write

from genelore.errors import InputError
from genelore.formats import cells, limits
from genelore.formats.clues import NO_CLUES
from genelore.formats.grids import parse_grid
from genelore.formats.matrices import read_matrix
from genelore.formats.text import read_text
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID
from genelore.ledger import Ledger

PLAIN = "gene\theat\tcold\nNA\t1.5\t-2\nNAN1\tNA\t0.25\nYAL001C\t3\t4e-1\n"
GENES, VALUES = ["NA", "NAN1", "YAL001C"], [[1.5, -2], [np.nan, 0.25], [3, 0.4]]


def read_grid(path, ledger):
    return parse_grid(read_text(path), path, ledger, NO_CLUES)


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


FORMS = {
    "tab": PLAIN,
    "comma": PLAIN.replace("\t", ","),
    "spaces": PLAIN.replace("\t", "   "),
    "decimal commas": PLAIN.replace("\t", ";").replace(".", ","),
    "tab and decimal commas": PLAIN.replace(".", ","),
    "declared separator": "sep=;\n" + PLAIN.replace("\t", ";"),
    "BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "UTF-16": PLAIN.encode("utf-16"),
    "Windows-1252": ("Données\n" + PLAIN).encode("cp1252"),
    "titles and empty rows": "Table S1\t\t\n\t\t\n" + PLAIN.replace("\nNAN1", "\n\n\t\t\nNAN1"),
    "commented header": "# made in 2024\n#" + PLAIN,
    "header repeated": PLAIN.replace("NAN1", "gene\theat\tcold\nNAN1"),
    "empty margins": "".join(f"\t{line}\t\n" for line in PLAIN.splitlines()),
    "R's write.table": '"heat" "cold"\n"NA" 1.5 -2\n"NAN1" NA 0.25\n"YAL001C" 3 0.4\n',
    "R's write.csv": '"","gene","heat","cold"\n"1","NA",1.5,-2\n"2","NAN1",NA,0.25\n"3","YAL001C",3,0.4\n',
    "genes last": "heat,cold,which\n1.5,-2,NA\n?,0.25,NAN1\n3,0.4,YAL001C\n",
    "GCT": '#1.2\n3\t2\nName\tDescription\theat\tcold\nNA\t"5 end\t1.5\t-2\nNAN1\tb\t\t0.25\nYAL001C\tc\t3\t0.4\n',
    "descriptions": 'gene,note,heat,cold\nNA,"a, b",1.5,-2\nNAN1,"c\nd",#N/A,0.25\nYAL001C,,3,0.4\n',
    "typeset minus": PLAIN.replace("\t-2", "\t\N{MINUS SIGN}2"),
    "gzip": gzip.compress(PLAIN.encode()),
    "bzip2": bz2.compress(PLAIN.encode()),
    "zip": zipped(table=PLAIN),
    "xlsx": workbook(
        data=[
            ["Table S1"],
            [],
            ["gene", "heat", "cold"],
            ["NA", 1.5, -2],
            ["NAN1", None, 0.25],
            ["YAL001C", 3, 0.4],
        ]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_numbers(tmp_path, form):
    matrix, ledger = read(read_matrix, tmp_path, FORMS[form])
    assert (list(matrix.index), list(matrix.columns)) == (GENES, ["heat", "cold"])
    np.testing.assert_array_equal(matrix, VALUES)
    assert ledger.counts["rows read"] == 3


def test_a_download_that_was_unpacked_but_not_renamed(tmp_path):
    assert read(read_matrix, tmp_path, PLAIN, "table.tsv.gz")[0].shape == (3, 2)


@pytest.mark.parametrize("first", ["IDS", "ID1", "GOS1", "NA", "gene1", "SET"])
def test_a_first_gene_is_not_taken_for_a_header(tmp_path, first):
    table, _ = read(read_grid, tmp_path, f"{first}\nTTN\ngene2\n")
    assert table[0].tolist() == [first, "TTN", "gene2"]


def test_a_first_gene_without_a_note_is_not_taken_for_a_title(tmp_path):
    assert read(read_grid, tmp_path, "TTN\t\nMYH7\tsure\nLMNA\tlikely\n")[0][0].tolist() == [
        "TTN",
        "MYH7",
        "LMNA",
    ]


def test_numbers_may_name_columns_and_genes(tmp_path):
    matrix, _ = read(read_matrix, tmp_path, "ORF\t0\t10\n1\t0.5\t2\n2\t1.5\t3\n")
    assert matrix.to_dict("index") == {"1": {"0": 0.5, "10": 2}, "2": {"0": 1.5, "10": 3}}
    numbered = knowing(
        GeneMapper.of(pd.DataFrame({"gene": ["1", "2"], "identifier": ["1", "2"], "kind": ID}))
    )
    assert list(read(read_matrix, tmp_path, "1\t0.5\t2\n2\t1.5\t3\n", clues=numbered)[0].index) == ["1", "2"]


def test_id_columns_are_fallbacks_and_never_features(tmp_path):
    matrix, _ = read(read_matrix, tmp_path, "gene\tentrez_id\tx\nTP53\t7157\t0.5\nNAT2\t10\t1\n")
    assert matrix["x"].to_dict() == {"TP53\t7157": 0.5, "NAT2\t10": 1}
    assert matrix.shape[1] == 1


def test_infinite_cells_and_empty_columns_are_counted(tmp_path):
    matrix, ledger = read(read_matrix, tmp_path, "gene,a,b,c\nG1,Inf,,1\nG2,2,NA,-inf\n")
    np.testing.assert_array_equal(matrix, [[np.nan, 1], [2, np.nan]])
    assert ledger.counts["infinite values taken as missing"] == 2
    assert ledger.examples["columns without numbers dropped"] == ["b"]


def test_only_canonical_transcripts_and_chosen_columns_are_kept(tmp_path):
    text = "gene\ttranscript\tcanonical\tpLI\tz\nA1\tT1\tfalse\t0.1\t1\nA1\tT2\ttrue\t0.9\t2\n"
    assert read(read_matrix, tmp_path, text, columns=["pLI"])[0]["pLI"].tolist() == [0.9]
    with pytest.raises(InputError, match=r"no column 'pli'.*pLI"):
        read(read_matrix, tmp_path, text, columns=["pli"])


def test_a_date_in_a_workbook_stays_visible(tmp_path):
    matrix, _ = read(
        read_matrix, tmp_path, workbook(data=[["gene", "x"], [datetime(2024, 3, 1), 1], ["TP53", 2]])
    )
    assert list(matrix.index) == ["2024-03-01", "TP53"]


def test_binary_tables(tmp_path):
    ids, vectors = ["a", "b"], np.array([[1, 2], [3, 4]], "f4")
    np.savez(tmp_path / "matrix.npz", ids=ids, embeddings=vectors)
    np.savez(tmp_path / "vectors.npz", a=vectors[0], b=vectors[1])
    pd.DataFrame(vectors, index=ids, columns=["x", "y"]).to_parquet(tmp_path / "indexed.parquet")
    pd.DataFrame({"gene": ids, "vector": list(vectors)}).to_parquet(tmp_path / "lists.parquet")
    for path in tmp_path.iterdir():
        matrix = read_matrix(path, Ledger())
        assert (list(matrix.index), matrix.to_numpy().tolist()) == (ids, vectors.tolist())


def test_pickled_arrays_are_refused(tmp_path):
    np.savez(tmp_path / "x.npz", ids=np.array(["a"], dtype=object), values=np.ones((1, 2)))
    with pytest.raises(InputError, match="cannot be read"):
        read_matrix(tmp_path / "x.npz", Ledger())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("# only a comment\n", "no data"),
        ("gene\theat\n", "header but no rows"),
        ("<!DOCTYPE html>\n<html><body>404</body></html>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (gzip.compress(PLAIN.encode(), mtime=0)[:-12], "cut off"),
        (zipped(table=PLAIN)[:-30], "cut off"),
        (zipped(one=PLAIN, two=PLAIN), "holds 2 files"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (PLAIN[:-6], "line 4: the file ends in the middle of a row"),
        (PLAIN.replace("0.25", "0.25 mM"), "line 3: '0.25 mM' in column 'cold' is not a number"),
        (PLAIN + "G9\t1\t2\t3\n", "line 5: has more cells"),
        ("gene\tcount\nG1\t1,234\nG2\t12\n", "line 2: the comma in '1,234' may mark decimals or thousands"),
        ('gene,x\nG1,1\n"G2,2\nG3,3\n', "line 3: a quote mark is not closed"),
        ("gene\tnote\nG1\tkinase\n", "no column of numbers"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"input\.txt.*{message}"):
        read(read_matrix, tmp_path, content)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_grid(tmp_path / "absent.tsv", Ledger())


@pytest.mark.parametrize("what", ["unpacked bytes", "lines", "cells", "columns"])
@pytest.mark.parametrize(
    "pack", [str.encode, lambda text: gzip.compress(text.encode()), lambda text: zipped(a=text)]
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, what, pack):
    monkeypatch.setitem(limits.LIMITS, what, 1000)
    path = write(tmp_path, pack("G1" + "\t1" * 1001 + "\nG2\t2" * 1001))
    with pytest.raises(InputError, match=f"more than 1,000 {what}"):
        read_grid(path, Ledger())


def test_batches_change_neither_cells_nor_line_numbers(tmp_path, monkeypatch):
    for form in ("titles and empty rows", "descriptions", "spaces"):
        whole, _ = read(read_grid, tmp_path, FORMS[form])
        with monkeypatch.context() as patch:
            patch.setattr(cells, "BATCH", 5)
            patch.setattr(cells, "QUOTED_BATCH", 2)
            pd.testing.assert_frame_equal(read(read_grid, tmp_path, FORMS[form])[0], whole)
