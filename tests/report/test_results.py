import pandas as pd
import pytest
from made_up_results import ODD_GENES, write_disease_study

from genelore import InputError, load_results
from genelore.tsv import write_table


def test_a_studys_tables_come_back_with_their_text(tmp_path):
    folder = tmp_path / "results/disease/myopathy"
    write_disease_study(folder)
    scores = pd.DataFrame({"GO:1": [0.5]}, pd.Index(["7157"], name="gene"))
    scores.to_parquet(folder / "scores.parquet")
    write_table(pd.DataFrame({"gene": ["1"], "partner": ["007"]}), folder / "partners.tsv")

    results = load_results(folder)
    assert list(results["ranking"]["gene"][:4]) == ODD_GENES
    assert list(results["partners"].iloc[0]) == ["1", "007"]
    pd.testing.assert_frame_equal(results["scores"], scores)
    assert "metrics" in results and any(name.endswith("/partition") for name in results)
    with pytest.raises(KeyError, match="ranking"):
        results["rankings"]
    with pytest.raises(InputError, match=r"Name one of .*myopathy"):
        load_results(tmp_path / "results")
