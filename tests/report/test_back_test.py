"""The back-test figures that a disease study's page quotes."""

from made_up_results import made_up_disease_section

from genelore.pipeline_files import PIPELINE
from genelore.tsv import read_result


def test_the_page_quotes_the_benchmark_table(tmp_path):
    table = read_result(PIPELINE / "results/benchmarks/disease_time_split.tsv")
    lists = table.query("task == 'all' and method == 'ensemble'").set_index("list")
    new, other = lists.loc["no_known_disease"], lists.loc["other_disease"]
    page = " ".join(made_up_disease_section(tmp_path).html.split())
    assert f"about {new.hits_per_100:.0f} of the top 100 genes with no known disease" in page
    assert f"That was {new.share_found:.0%} of all such new genes" in page
    assert f"about {other.hits_per_100:.0f} of 100, and {other.share_found:.0%}" in page
