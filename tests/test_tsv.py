import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from genelore.tsv import read_result, read_unguarded, write_table


def test_text_stays_text(tmp_path):
    genes = ["=1+1", "@x", "-2+3", "NA", "007", "'s", 'a"b\tc', "β"]
    write_table(pd.DataFrame({"gene": pd.Categorical(genes), "=score": -1.5}), tmp_path / "t.tsv.gz")
    table = read_result(tmp_path / "t.tsv.gz")
    assert table["gene"].tolist() == ["'=1+1", "'@x", "'-2+3", *genes[3:]]
    assert (table["'=score"] == -1.5).all()
    assert read_unguarded(tmp_path / "t.tsv.gz")["gene"].tolist() == genes


@pytest.mark.parametrize("dtype", ["str", object, "category", pd.ArrowDtype(pa.string())])
def test_a_formula_is_guarded_once_in_any_kind_of_column(tmp_path, dtype):
    write_table(
        pd.DataFrame({"x": pd.Series(["==1", "-", "a=1", "\t=1", None], dtype=dtype)}), tmp_path / "t"
    )
    assert (tmp_path / "t").read_text() == "x\n'==1\n-\na=1\n\"'\t=1\"\nNA\n"


@pytest.mark.parametrize("rows", [0, 4])
def test_tables_are_written_as_pandas_writes_them(tmp_path, rows):
    table = pd.DataFrame(
        {
            "text": ["a b", None, 'say "no"', ""],
            "float": np.array([0.1, np.nan, 1e-9, -2], dtype=np.float32),
            "count": pd.array([1, None, 1234567, 1], dtype="Int64"),
            "mixed": np.array([-1, 'a "b"', None, -2.5], dtype=object),
            "flag": [True, False, True, True],
            "kind": pd.Categorical(["x", "y\n", None, "x"]),
        }
    )[:rows]
    write_table(table, tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == table.to_csv(
        sep="\t", index=False, na_rep="NA", float_format="%.6g"
    )
