import zipfile

import numpy as np
import pytest
from input_files import ARFF, read

from genelore.errors import InputError
from genelore.formats.arff import read_arff
from genelore.ledger import Ledger

HEAD = ARFF.partition("@DATA")[0] + "@DATA\n"


def labels(arff):
    return [set(arff.terms["term"][row]) for row in arff.labels.toarray()]


def check(arff):
    assert list(arff.features) == ["size", "strand=w", "strand=c"]
    np.testing.assert_array_equal(arff.features, [[1.5, 1, 0], [np.nan, 0, 1], [0, np.nan, np.nan]])
    assert arff.attributes == 2
    assert labels(arff) == [{"GO3"}, {"GO1", "GO0003674"}, {"GO2"}]
    assert arff.terms["aspect"].tolist() == ["process"] * 4 + ["function"]
    assert set(arff.edges["parent"][arff.edges["child"] == "GO3"]) == {"GO1", "GO2"}
    assert len(arff.edges) == 4


@pytest.mark.parametrize(
    "text",
    [
        ARFF,
        ARFF.replace("@ATTRIBUTE", "@attribute")
        .replace("@DATA", "@data % rows\n% more")
        .replace("\n", "\r\n"),
        ARFF.replace("size numeric", "'size'\tREAL")
        .replace("{w,c}", "{ 'w', \"c\" }")
        .replace("1.5,w", "1.5, 'w' "),
        HEAD.replace("@ATTRIBUTE size", "@ATTRIBUTE id string\n@ATTRIBUTE size")
        + "'a, 5%',1.5,w,GO3\nb,?,c,GO1@GO0003674\nc,0,?,GO2\n",
        HEAD + "{1 1.5, 3 GO3}\n{1 ?,2 c,3 GO1@GO0003674}\n{2 ?, 3 GO2}\n",
        HEAD + "{0 1.5, 2 GO3}\n?,c,GO1@GO0003674\n{1 ?, 2 GO2}\n",
    ],
)
def test_every_form_gives_the_same_data(tmp_path, text):
    check(read(read_arff, tmp_path, text)[0])


def test_zipped(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.arff.zip", "w") as archive:
        archive.writestr("x.arff", ARFF)
        archive.writestr("README", "not data")
    check(read_arff(tmp_path / "x.arff.zip", Ledger()))


def test_a_tree_of_paths_and_repeated_names(tmp_path):
    text = "@attribute x numeric\n@attribute x numeric\n@attribute c hierarchical 01/01,02/01\n"
    text += "@data\n1,2,01/01@02\n3,4,?\n"
    arff, _ = read(read_arff, tmp_path, text)
    assert arff.edges.to_numpy().tolist() == [["01/01", "01"], ["02/01", "02"]]
    assert labels(arff) == [{"01/01", "02"}, set()]
    assert arff.features.columns.is_unique
    assert arff.features.to_numpy().tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "no rows"),
        (ARFF[:-5], "line 9: has 2 values for 3"),
        (ARFF[:-2], "line 9: the class 'GO' is not in the hierarchy"),
        (ARFF.replace("1.5,w", "1.5,x"), "line 7: 'x' is not a value of strand"),
        (ARFF.replace("1.5,w", "big,w"), "line 7: 'big'"),
        ("@attribute x numeric\n@data\n1\n", "0 hierarchical attributes"),
    ],
)
def test_bad_arff(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(read_arff, tmp_path, text)


@pytest.mark.parametrize("name", ["glucose_2%", "0point02%_MMS"])
def test_a_percent_sign_in_a_name_starts_no_comment(tmp_path, name):
    arff, _ = read(read_arff, tmp_path, ARFF.replace("size numeric", f"{name} numeric % a comment"))
    assert arff.features.columns[0] == name
