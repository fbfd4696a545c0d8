import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from genelore.storage import atomic_path, load_arrays, read_result, save_arrays, write_table


def test_text_stays_text(tmp_path):
    genes = ["=1+1", "@x", "-2+3", "NA", "007", 'a"b\tc', "β"]
    write_table(pd.DataFrame({"gene": pd.Categorical(genes), "=score": -1.5}), tmp_path / "t.tsv.gz")
    table = read_result(tmp_path / "t.tsv.gz")
    assert table["gene"].tolist() == ["'=1+1", "'@x", "'-2+3", *genes[3:]]
    assert (table["'=score"] == -1.5).all()


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError), atomic_path(tmp_path / "a") as scratch:
        scratch.write_text("ne")
        raise OSError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_arrays_come_back_as_saved(tmp_path):
    save_arrays(
        {"a": [np.eye(2), sparse.eye_array(3)], "text": np.array(["x", "NA"]), "n": None}, tmp_path / "a"
    )
    back = load_arrays(tmp_path / "a")
    assert (back["a"][0] == np.eye(2)).all() and (back["a"][1].toarray() == np.eye(3)).all()
    assert back["text"].tolist() == ["x", "NA"] and back["n"] is None


@pytest.mark.parametrize("dtype", [bool, np.float16, np.float32, np.int64])
def test_large_arrays_come_back_bit_for_bit_in_their_own_order_from_a_smaller_file(tmp_path, dtype):
    array = np.random.default_rng(0).normal(size=(300, 200)).round(1).astype(dtype)
    arrays = [array, array.T, array[::2, 1:], array.ravel()]
    save_arrays(arrays, tmp_path / "a")
    for saved, back in zip(arrays, load_arrays(tmp_path / "a"), strict=True):
        np.testing.assert_array_equal(back, saved, strict=True)
        assert back.flags.fnc == saved.flags.fnc and back.flags.writeable
    assert (tmp_path / "a").stat().st_size < 0.9 * sum(each.nbytes for each in arrays)


@pytest.mark.parametrize("rows", [0, 4])
def test_tables_are_written_as_pandas_writes_them(tmp_path, rows):
    table = pd.DataFrame(
        {
            "text": ["a b", None, 'say "no"', ""],
            "float": np.array([0.1, np.nan, 1e-9, -2], dtype=np.float32),
            "count": pd.array([1, None, 1234567, 1], dtype="Int64"),
            "flag": [True, False, True, True],
            "kind": pd.Categorical(["x", "y\n", None, "x"]),
        }
    )[:rows]
    write_table(table, tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == table.to_csv(
        sep="\t", index=False, na_rep="NA", float_format="%.6g"
    )
