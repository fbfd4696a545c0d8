from pathlib import Path

import pytest

from genelore.errors import InputError
from genelore.runs.findings import input_warnings
from genelore.runs.journal import JOURNAL
from genelore.runs.layout import Studies
from genelore.runs.ownership import refuse_inputs_among_outputs
from genelore.runs.results_folder import ResultsFolder, Step

STUDIES = Studies(["function/a", "disease/many"], with_sets=["disease/many"])
SHARED = Step(["results/work/genes"], [], [1])
OURS = Step(["results/function/a/metrics.tsv"], SHARED.outputs, [1])
OTHER_CONFIGS = Step(["results/function/b/metrics.tsv"], SHARED.outputs, [1])
PAGE = Step(["results/report.html"], OURS.outputs, [1])
STEPS = [SHARED, OURS, OTHER_CONFIGS, PAGE]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, text="made"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def writes(path):
    return any(path in step.outputs for step in STEPS)


def run(*steps):
    folder = ResultsFolder(STUDIES, writes)
    folder.make_way([path for step in steps for path in step.outputs], [])
    for step in steps:
        folder.start(step.outputs, [])
        write(step.outputs[0])
        folder.finish(step)
    folder.drop_superseded()


def outdated():
    return {path.name: path.read_text() for path in Path("results/outdated").rglob("*.*")}


def test_making_one_target_outdates_all_that_was_made_from_it():
    run(*STEPS)
    run(SHARED, OURS)
    assert outdated() == {"report.html": "made"} and Path(OTHER_CONFIGS.outputs[0]).exists()
    assert [ResultsFolder(STUDIES, writes).is_current(step) for step in STEPS] == [True, True, False, False]


def test_an_edited_result_is_the_users():
    run(*STEPS)
    write(PAGE.outputs[0], "mine")
    run(OURS)
    with pytest.raises(InputError, match=r"report\.html"):
        run(PAGE)
    assert Path(PAGE.outputs[0]).read_text() == "mine"


def test_results_from_before_the_journal_are_ours_but_are_kept():
    write(PAGE.outputs[0], "old")
    write("results/notes.txt")
    with pytest.raises(InputError, match=r"report\.html"):
        run(*STEPS)
    assert not JOURNAL.exists()
    write("results/logs/report.log", "Took 1.0 CPU seconds and 0.10 GB.")
    run(SHARED)
    assert outdated() == {}
    run(OURS)
    assert outdated() == {"report.html": "old"} and Path("results/notes.txt").exists()


def test_a_journal_cut_short_loses_only_its_last_line():
    run(*STEPS)
    JOURNAL.write_bytes(JOURNAL.read_bytes()[:-20])
    assert [ResultsFolder(STUDIES, writes).is_current(step) for step in STEPS] == [True, True, True, False]
    run(PAGE)
    assert ResultsFolder(STUDIES, writes).is_current(PAGE)


def test_only_an_input_that_this_run_could_replace_is_refused():
    run(*STEPS)
    refuse_inputs_among_outputs([*OTHER_CONFIGS.outputs, "results/function/a/mine.txt"], STUDIES, writes)
    Path("link.tsv").symlink_to(OURS.outputs[0])
    for file in ("link.tsv", "results/../results/work/genes/part.tsv"):
        with pytest.raises(InputError, match="would replace it"):
            refuse_inputs_among_outputs([file], STUDIES, writes)


def test_each_warning_of_the_configs_studies_comes_once():
    for folder in ("disease/many-x", "disease/many-y", "function/b"):
        write(
            f"results/{folder}/inputs.tsv",
            "input\twhat\tcount\tdetail\nknown\trows\t3\tNA\nknown\twarning\tNA\tFew\x1b match.\n",
        )
    assert input_warnings(STUDIES) == ["Warning: disease/many, known: Few match."]
