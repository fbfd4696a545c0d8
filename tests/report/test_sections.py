from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from made_up_results import METHOD, PROVENANCE, made_up_disease_section, made_up_function_section
from scipy import sparse

from genelore.pipeline_files import PIPELINE
from genelore.report import embedded_scores
from genelore.report.comparison import Metric, compare
from genelore.report.function_section import BACK_TEST as FUNCTION_BACK_TEST
from genelore.report.function_section import calibration_checks
from genelore.report.page import render_page, sets_left_out, summary_text
from genelore.report.section import Section

NA = (np.nan,) * 3


def compared(own, strong=(0.5, 0.45, 0.55), baselines=("weak", "strong"), paired_win=None):
    rows = {"own": own, "weak": (0.1, 0.05, 0.15), "strong": strong, "no baseline": (0.99, 0.98, 1)}
    table = pd.DataFrame.from_dict(rows, "index", columns=["value", "low", "high"]).reset_index(
        names="method"
    )
    table = table.assign(metric="m", note="3 genes")
    return compare(table, Metric("m", "Skill", ""), "own", baselines, paired_win)


@pytest.mark.parametrize(
    ("own", "paired_win", "words"),
    [
        ((0.7, 0.6, 0.8), None, "clearly better"),
        ((0.6, 0.54, 0.7), None, "could be chance"),
        ((0.6, np.nan, np.nan), None, "could be chance"),
        ((0.6, 0.54, 0.7), True, "clearly better"),
        ((0.7, 0.6, 0.8), False, "could be chance"),
        ((0.5, 0.4, 0.6), None, "no better"),
        (NA, None, "could not be measured: 3 genes"),
    ],
)
def test_conclusion(own, paired_win, words):
    assert words in compared(own, paired_win=paired_win).conclusion


def test_a_method_is_not_its_own_baseline_and_nor_is_one_without_a_figure():
    assert compared((0.7, 0.6, 0.8), NA, ["own", "strong"]).outcome == "alone"


@pytest.mark.parametrize(
    ("bins", "expected"),
    [
        ([(0.15, 0.16, 9000), (0.85, 0.8, 50)], [(True, 0.85)]),
        ([(0.15, 0.15, 9000), (0.85, 0.75, 50)], [(False, 0.85)]),
        ([(0.15, 0.15, 9000), (0.85, 0.1, 49)], [(True, 0.15)]),
        ([], []),
    ],
)
def test_scores_are_called_probabilities_only_as_far_as_they_were_checked(bins, expected):
    table = pd.DataFrame(bins, columns=["score", "observed", "predictions"]).assign(
        has_paralog=True, terms="rare"
    )
    assert [(check["holds"], check["highest"]) for check in calibration_checks(table)] == expected


def test_the_function_page_quotes_the_back_test_of_the_benchmark():
    table = pd.read_csv(PIPELINE / "results/benchmarks/function_lists.tsv", sep="\t")
    table = table.query("method == 'ensemble' and part == 'all' and rows == 200").set_index("list")
    for name, quoted in FUNCTION_BACK_TEST.items():
        assert quoted == {column: round(table.loc[name, column]) for column in quoted}


@pytest.mark.parametrize("count", [1, 3, 20])
def test_the_first_of_each_row_are_those_of_a_stable_sort(count):
    values = np.random.default_rng(count).integers(0, 5, (30, 12)).astype(np.float32)
    ranks = pd.DataFrame(values).where(values > 0).rank(axis=1, ascending=False, method="first")
    found = embedded_scores.first_of_rows(sparse.csr_array(values), count).toarray()
    assert (found == ranks.where(ranks <= count, 0).to_numpy()).all()


def test_studies_of_one_genome_share_its_names_on_the_page(tmp_path):
    section = made_up_disease_section(tmp_path)
    assert render_page([section, section], PROVENANCE).count(section.data["names"]["columns"]["name"]) == 1


def test_figures_are_saved_as_svg_with_names_as_text(tmp_path):
    section = made_up_disease_section(tmp_path)
    section.save(tmp_path / "section.json", tmp_path / "figures")
    drawn = {path.stem: ElementTree.parse(path) for path in (tmp_path / "figures").iterdir()}
    assert drawn.keys() == {"recovery", "roc", "precision_recall", "strata", "partition"}
    assert METHOD in drawn["roc"].getroot().itertext()
    assert {"1", "10", "100"} <= set(drawn["recovery"].getroot().itertext())
    assert Section.load(tmp_path / "section.json") == section


def test_sets_too_small_for_a_study_are_named(tmp_path):
    (tmp_path / "sets.tsv").write_text("folder\tname\tgenes\nx-heart\theart\t30\nNA\t<ear>\t1\n")
    notices = sets_left_out(tmp_path / "sets.tsv")
    assert len(notices) == 1
    assert "&lt;ear&gt; has too few genes (1)" in render_page([], PROVENANCE, notices)


def test_tiny_studies_say_why_they_have_no_figure(tmp_path):
    sections = [
        made_up_function_section(tmp_path / "function", genes=9),
        made_up_disease_section(tmp_path / "disease", known=3),
    ]
    page, text = render_page(sections, PROVENANCE), summary_text(sections, "results/report.html")
    for reason in ("could not be measured: 5 held-out genes", "could not be measured: only 3 genes"):
        assert reason in page and reason in text
    assert text.endswith("Report: results/report.html\n")
    assert "table.tsv; yeast.txt, release 2000, by Gasch" in page and "/home/me" not in page
