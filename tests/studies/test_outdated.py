from genelore.studies.outdated import set_aside_outdated


def test_a_dropped_methods_results_are_moved_not_deleted(tmp_path):
    for file in (
        "flat/metrics.tsv",
        "flat/my notes.txt",
        "ensemble/metrics.tsv",
        "figures/curve.svg",
        "model.npz",
    ):
        (tmp_path / "function/yeast" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "function/yeast" / file).touch()
    set_aside_outdated(tmp_path, "function/yeast", ["ensemble"])
    assert sorted(path.name for path in (tmp_path / "function/yeast").iterdir()) == ["ensemble", "figures"]
    assert len(list(tmp_path.glob("outdated/*/function/yeast/flat/*"))) == 2
