from genelore.runs.outdated import set_aside_lost_sets, set_aside_outdated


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
    set_aside_outdated(tmp_path, "function/yeast", ["ensemble"], is_ours=lambda _: True)
    assert sorted(path.name for path in (tmp_path / "function/yeast").iterdir()) == ["ensemble", "figures"]
    assert len(list(tmp_path.glob("outdated/*/function/yeast/flat/*"))) == 2


def test_only_sets_that_the_study_once_had_are_moved(tmp_path):
    for folder in ("s", "s-kept", "s-lost", "s-claimed", "s-mine"):
        (tmp_path / "disease" / folder).mkdir(parents=True)
        (tmp_path / "disease" / folder / "ranking.tsv").touch()
    for listed in (["s-kept", "s-lost", "s-claimed"], ["s-kept", "NA"]):
        (tmp_path / "disease/s/sets.tsv").write_text("\n".join(["folder", *listed]))
        current = set_aside_lost_sets(tmp_path, "s", True, ["s", "s-claimed"])
    assert current == ["s-kept"]
    assert [path.name for path in tmp_path.glob("outdated/*/disease/*")] == ["s-lost"]
    set_aside_lost_sets(tmp_path, "s", False, ["s"])
    assert sorted(path.name for path in (tmp_path / "disease").iterdir()) == ["s", "s-claimed", "s-mine"]
