"""A proteome without annotations, through Snakemake and on to the page."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from made_up_project import write_config
from made_up_reference import FUNCTIONS, NUCLEUS, STUDY, write_tree_of_life

from genelore.report.results import load_results
from genelore.runs.reference_cache import link_cached

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.xdist_group("reference run")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """Without DIAMOND, whether it is installed or not."""
    folder = write_tree_of_life(tmp_path_factory.mktemp("proteome"))
    write_config(folder, function={"my+own": STUDY})
    command = [sys.executable, "-c", "from genelore.cli.main import main; main()", "run", "--cores=1"]
    environment = os.environ | {"GENELORE_CACHE": str(folder / "cache")}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder, run


def test_the_outputs_are_there_and_all_say_that_diamond_was_not_used(finished):
    folder, run = finished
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


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
def test_the_page_shows_a_proteins_homologs_or_that_it_has_none(finished):
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]).new_page()
        page.goto((finished[0] / "results/report.html").as_uri())
        page.get_by_role("button", name="S13F1", exact=True).click()
        playwright.expect(page.locator("[data-part=detail]")).to_contain_text("Bacillus primus")
        page.get_by_label("Gene or term").fill("orphan")
        playwright.expect(page.locator("[data-part=proteins]")).to_contain_text("no homolog")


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
