"""The page in headless Chromium. Every test also fails on a console error, a dialog or a request."""

import re
import shutil
from urllib.parse import quote

import pytest
from made_up_patients import write_patient_study
from made_up_results import MARKUP, PROVENANCE, made_up_function_section, write_disease_study

from genelore.report.disease_section import disease_section
from genelore.report.page import render_page
from genelore.report.patient_section import patient_section

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    sections = [
        made_up_function_section(folder / "yeast"),
        disease_section(write_disease_study(folder / "myopathy")),
        disease_section(write_disease_study(folder / "locus", 3, ["G300", "7157"], MARKUP)),
        patient_section(write_patient_study(folder / "cohort", ["007", MARKUP])),
    ]
    (folder / "report.html").write_text(render_page(sections, PROVENANCE), encoding="utf-8")
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, address):
    page, faults, requests = browser.new_page(), [], []
    for event in ("console", "pageerror"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    yield page
    assert page.locator("img[src=x]").count() == 0
    page.close()
    assert not faults
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [address]


def open_study(page, name):
    page.locator("nav").get_by_text(name).click()
    expect(page.locator("h1:visible")).to_have_text(name)
    study = page.locator("article:visible")
    expect(study.locator("[data-part=detail] h3")).to_be_visible()
    return study


def names_in(study, part):
    return study.locator(f"[data-part={part}] tbody .link")


def test_studies_are_unpacked_only_when_opened(page):
    expect(page.locator("article:visible .verdict")).to_have_count(4)
    assert page.locator("[data-part] *").count() == 0


def test_function_lists_are_apart_and_only_unannotated_genes_have_a_hit_rate(page):
    study = open_study(page, "yeast")
    for name, gene in {"unannotated": MARKUP, "extra_terms": "SYM5", "other_evidence": "=1+1"}.items():
        expect(study.locator(f"[data-part={name}] td:first-child")).to_have_text([gene])
    expect(study.locator("[data-part=unannotated] th").nth(3)).to_have_text("Right for similar genes")
    expect(study.locator("[data-part=extra_terms]")).not_to_contain_text("similar genes")


def test_a_terms_genes_sort_by_score(page):
    study = open_study(page, "yeast")
    study.get_by_role("searchbox").fill("rRNA processing")
    detail = study.locator("[data-part=detail]")
    detail.get_by_role("button", name="Score").click()
    expect(detail.locator("td:first-child").first).to_have_text(MARKUP)
    detail.get_by_role("button", name="Score").click()
    expect(detail.locator("td:first-child").first).to_have_text("SYM5")


def test_search_by_gene_draws_its_terms(page):
    study = open_study(page, "yeast")
    study.get_by_role("searchbox").fill(" y8")
    expect(study.locator("[data-part=detail] h3")).to_contain_text("SYM8 Y8")
    expect(study.locator(".ontology span")).to_have_text(
        ["cellular process", "ribosome biogenesis", "rRNA processing"]
    )
    study.get_by_role("searchbox").fill("nothing like it")
    expect(study.locator("[data-part=matches]")).to_contain_text("No gene or term")


def test_search_by_term_lists_its_genes(page):
    study = open_study(page, "yeast")
    study.get_by_role("searchbox").fill("GO:0042254")
    expect(study.get_by_role("link", name="AmiGO")).to_have_attribute("href", re.compile("/GO:0042254$"))
    study.locator("[data-part=detail]").get_by_label("Only what is new").check()
    assert names_in(study, "detail").all_inner_texts()[:2] == [MARKUP, "SYM5"]
    expect(names_in(study, "detail").get_by_text("=1+1")).to_have_count(0)


def test_disease_ranking_sorts_and_searches(page):
    study = open_study(page, "myopathy")
    study.get_by_role("combobox").select_option("new")
    genes = names_in(study, "ranking")
    assert genes.all_inner_texts()[:4] == [MARKUP, "=1+1", "NA", "7157"]
    for first in ("1", "370"):
        study.get_by_role("button", name="New rank").click()
        expect(study.locator("[data-part=ranking] td").first).to_have_text(first)
    study.get_by_role("searchbox").fill("g399")
    expect(genes).to_have_text(["G399"])


def test_new_genes_come_in_two_lists_each_with_its_own_test(page):
    lists = open_study(page, "myopathy").locator("[data-part=ranking] section")
    without, others = lists.nth(0), lists.nth(1)
    expect(without).to_contain_text("Genes with no known disease")
    expect(without).to_contain_text("of the 24 genes held out")
    expect(without.get_by_text("already linked")).to_have_attribute("title", f"{MARKUP} (Orphanet)")
    expect(others).to_contain_text("of the 6 genes held out")
    expect(others.locator("td").first).to_have_text("1")


def test_a_candidate_has_its_reasons_links_and_neighbourhood(page):
    detail = open_study(page, "myopathy").locator("[data-part=detail]")
    expect(detail).to_contain_text(f"{MARKUP} +0.10")
    link = detail.get_by_role("link", name="NCBI Gene").get_attribute("href")
    assert link == "https://www.ncbi.nlm.nih.gov/gene/?term=" + quote(MARKUP, safe="()")
    assert sorted(detail.locator(".network .known text").all_text_contents()) == ["G4", "G5", "G6"]
    expect(detail.locator(".network line.own")).to_have_count(3)


def test_own_candidates_come_first_and_fit_a_narrow_window(page):
    page.set_viewport_size({"width": 400, "height": 800})
    expect(names_in(open_study(page, MARKUP), "ranking")).to_have_text(["7157", "G300"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_each_case_of_a_cohort_has_its_matches_and_discoveries(page):
    page.locator("nav").get_by_role("link", name="cohort").click()
    study = page.locator("article:visible")
    expect(study).to_contain_text("For research, not for diagnosis.")
    first_match = study.locator("[data-part=match] tbody tr").first
    expect(first_match).to_contain_text(
        re.compile("GENE1.*OMIM:600000.*Matching: sign 101; sign 102; sign 103")
    )
    study.get_by_label("Case").select_option(MARKUP)
    expect(first_match).to_contain_text("GENE2")
    expect(study.locator("[data-part=case]")).to_contain_text("sign 201 (HP:0000201)")
    expect(study.locator("[data-part=discovery] section").first.locator("tbody tr")).to_have_count(10)
