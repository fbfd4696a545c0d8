import numpy as np
import pytest

from benchmarks.new_genes.hits import hits_table
from genelore.pipeline_files import PIPELINE
from genelore.report.patient_section import BENCHMARK, SIMPLE_METHODS
from genelore.studies.disease.verdict import FEW_GENES_BENCHMARK
from genelore.tsv import read_result

TABLES = PIPELINE / "results/benchmarks"


def test_the_quoted_figures_are_those_of_the_tables():
    rows = read_result(TABLES / "patients.tsv").query("half == 'test' and method == 'genelore'")
    for key in (("this disease", "top 10"), ("no known disease", "top 100")):
        row = rows.set_index(["gene_had", "among"]).loc[key]
        assert f"in {row['share']:.0%} of {row['cases']}" in BENCHMARK
    rows = read_result(TABLES / "patients.tsv").query("half == 'test'")
    shares = rows.set_index(["method", "gene_had", "among"])["share"]
    assert f"{shares['Phrank', 'this disease', 'top 10']:.0%} among its first 10," in SIMPLE_METHODS
    assert f" {shares['mis_z', 'no known disease', 'top 100']:.0%} among its first 100" in SIMPLE_METHODS
    rows = read_result(TABLES / "few_known_genes.tsv").query("known_genes == '1 or 2'").set_index("method")
    shares = rows["hits"] / rows["sought"]
    assert f"had {shares['ensemble']:.0%} of" in FEW_GENES_BENCHMARK
    assert f"network {shares['random_walk']:.0%}" in FEW_GENES_BENCHMARK


def test_hits_are_counted_among_the_listed_genes_only():
    place = np.arange(300)[:, None].repeat(2, axis=1)
    sought = np.isin(place, [10, 60, 149, 150, 299])
    table = hits_table({"down": -place, "up": place}, place >= [50, 0], sought, against="up").set_index(
        "method"
    )
    assert dict(table["hits"]) == {"down": 4, "up": 2} and table["sought"]["down"] == 9
    assert table["ratio"]["down"] == pytest.approx(2)
