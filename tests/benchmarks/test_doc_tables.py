from benchmarks import doc_tables


def test_the_docs_agree_with_the_benchmark_tables():
    assert [page.name for page, text in doc_tables.filled_pages().items() if page.read_text() != text] == []


def test_a_table_is_filtered_spread_and_formatted(tmp_path, monkeypatch):
    monkeypatch.setattr(doc_tables, "PIPELINE", tmp_path)
    (tmp_path / "results/benchmarks").mkdir(parents=True)
    rows = ["set method value paper", "y b 0.51 NA", "y a 0.25 0.3", "x a 1 NA", "left_out a 0 0"]
    (tmp_path / "results/benchmarks/t.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    table = doc_tables.markdown_table(
        "t", {"set": "{set}"}, "value > 0", "method", "{value:.2f} ({paper})", names={"b": "best"}
    )
    assert table.splitlines() == [
        "| set | best | a |",
        "| --- | --- | --- |",
        "| y | 0.51 | 0.25 (0.3) |",
        "| x |  | 1.00 |",
    ]
