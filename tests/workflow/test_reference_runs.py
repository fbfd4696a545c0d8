"""A proteome without annotations, through Snakemake and on to the page."""

import json

import pytest
from made_up_reference import FUNCTIONS, NUCLEUS

from genelore.report.results import load_results
from genelore.runs.reference_cache import link_cached

pytestmark = pytest.mark.xdist_group("reference run")


def test_the_outputs_are_there_and_all_say_that_diamond_was_not_used(reference_run):
    folder, run = reference_run
    study = folder / "results/function/my+own"
    predictions = load_results(study)["predictions"]
    assert predictions.query("gene == 'S13F1' and aspect == 'function'")["term"].iloc[0] == FUNCTIONS[1]
    assert NUCLEUS not in set(predictions["term"])
    assert f"\tS13F1\tenables\t{FUNCTIONS[1]}\t" in (study / "annotations.gaf").read_text()
    said = json.loads((study / "provenance.json").read_text())["packages"]["diamond"]
    assert all(
        "diamond-aligner" in text for text in (said, run.stdout, (folder / "results/report.html").read_text())
    )
    assert {path.name for path in folder.glob("cache/references/*/*.npz")} == {
        "reference.npz",
        "sample_homologs.npz",
        "model.npz",
    }


def test_the_cache_goes_by_content_and_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("GENELORE_CACHE", str(tmp_path / "cache"))
    for run, (text, settings, writer) in enumerate([("a", 1, 0), ("a", 1, 0), ("b", 1, 2), ("a", 2, 3)]):
        (folder := tmp_path / str(run)).mkdir()
        (folder / "input").write_text(text)
        link_cached(
            str(folder / "model"),
            [folder / "input"],
            settings,
            lambda path, run=run: path.write_text(str(run)),
        )
        assert (folder / "model").read_text() == str(writer)
