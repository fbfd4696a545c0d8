"""One page with every kind of study, in Chromium. Every test also fails on an error, a dialog or a request."""

import re
import shutil
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from made_up_patients import made_up_patient_section
from made_up_results import (
    MARKUP,
    PROVENANCE,
    function_data,
    function_lookup,
    made_up_benchmark,
    made_up_disease_section,
    made_up_function_section,
    made_up_time_split,
)

from genelore.report import embedded_lookup, embedded_ranking, embedded_scores
from genelore.report.page import render_page
from genelore.report.section import Section
from genelore.studies.function.candidates import candidates

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH"),
    pytest.mark.xdist_group("reference run"),
]

YEAST, LARGE, TIME_SPLIT, PROTEOME = (f"function/{name}" for name in ("yeast", "large", "later", "my+own"))
MYOPATHY, LOCUS, COHORT = (f"disease/{name}" for name in ("myopathy", MARKUP, "cohort"))
RIBOSOME = "GO:0042254"
CANDIDATES = [
    ("G300", "", "-10", "=cmd()"),
    ("7157", "", "-2", "007"),
    ("XIST", "codes for no protein", "", ""),
]


@pytest.fixture(scope="module")
def file(tmp_path_factory, reference_run):
    folder = tmp_path_factory.mktemp("results")
    sections = [
        made_up_function_section(folder / "yeast"),
        made_up_time_split(folder / "later", "later"),
        made_up_benchmark(folder / "benchmark"),
        Section.load(reference_run[0] / "results/work/function/my+own/report.json"),
        made_up_disease_section(folder / "locus", 3, CANDIDATES, MARKUP),
        made_up_patient_section(folder / "cohort", ["007", MARKUP]),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embedded_ranking, "MOST_DETAILED", 20)
        patch.setattr(embedded_lookup, "MOST_LINKS", 200)
        for limit, value in {"MOST_IN_WHOLE_STUDY": 0, "MOST_OF_GENES": 200, "MOST_OF_TERMS": 100}.items():
            patch.setattr(embedded_scores, limit, value)
        sections += [
            made_up_function_section(folder / "large", name="large"),
            made_up_disease_section(folder / "myopathy"),
        ]
    (folder / "report.html").write_text(render_page(sections, PROVENANCE), encoding="utf-8")
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def lookup():
    return function_lookup(function_data())


class Reader:
    """Someone who has the page open."""

    def __init__(self, page, file):
        self.page, self.file = page, file
        self.study = page.locator("article:not([hidden])")
        self.list, self.card = (self.study.locator(f"[data-part={part}]") for part in ("list", "card"))
        self.genes, self.heading = self.list.locator("td.gene > a"), self.card.locator("h3")

    def open(self, study, **state):
        self.page.goto(f"{self.file}#{urlencode({'study': study} | state)}")
        # Answered after the page has dealt with the address.
        self.page.evaluate("showAddress()")

    def search(self, text):
        self.study.get_by_role("searchbox").fill(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def download(self, place, ending="TSV"):
        with self.page.expect_download() as download:
            place.get_by_text(f"Download {ending}").first.dispatch_event("click")
        return download.value.path()

    def table(self, place):
        return pd.read_csv(self.download(place), sep="\t", dtype=str, na_filter=False)


@pytest.fixture(scope="module")
def tab(file):
    """All tests share it, since the address holds all that they change."""
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        ).new_page()
        faults = []
        for event in ("console", "pageerror"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on(
            "request", lambda asked: asked.url.startswith((file, "data:", "blob:")) or faults.append(asked)
        )
        yield page, faults


@pytest.fixture
def reader(tab, file):
    page, faults = tab
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 600})
    yield Reader(page, file)
    assert page.locator("img").count() == 0 and not faults


def test_the_first_screens_say_what_evidence_how_often_right_and_against_what(reader):
    reader.open("overview")
    yeast = reader.study.locator(".box").first
    for words in (
        "a network; table.tsv, undated",
        "Genome Database, 2022-05-17",
        "terms were right",
        "The best was",
    ):
        expect(yeast).to_contain_text(words)
    assert not re.search("Fmax|fold|AUROC|baseline|held-out", yeast.inner_text())
    reader.study.get_by_role("heading", name=MARKUP).click()
    expect(reader.study.locator("h1")).to_have_text(MARKUP)


def test_each_list_of_best_predictions_has_its_own_genes(reader):
    reader.open(YEAST)
    expect(reader.list).to_contain_text("Right for similar genes")
    for title, gene in {
        "Extra terms": "SYM5",
        "other evidence": "=1+1",
        "without an annotation": MARKUP,
    }.items():
        reader.study.get_by_role("navigation").get_by_text(title).click()
        expect(reader.genes).to_have_text([gene])


@pytest.mark.parametrize("study", [YEAST, LARGE])
def test_known_annotations_are_whole_whatever_their_score(reader, lookup, study):
    reader.open(study, gene="Y8")
    table = reader.table(reader.card.locator(".annotations"))
    assert list(table["name"]) == ["rRNA processing", "ribosome biogenesis", "cellular process", "rarity"]
    assert list(table["evidence"]) == ["IDA", "implied", "implied", "IDA"]
    reader.open(study, term=RIBOSOME, only="known")
    assert set(reader.table(reader.list)["gene"]) == set(lookup.genes.ids[lookup.known[:, 1].toarray()])


@pytest.mark.parametrize(("gene", "score"), [("Y12", "0.99"), ("Y16", "not scored")])
def test_only_a_benchmarks_test_genes_have_scores(reader, gene, score):
    reader.open("function/benchmark", gene=gene, why="GO:0009987")
    expect(reader.card.locator("dd").first).to_contain_text(score)


@pytest.mark.parametrize(("study", "ranked"), [(YEAST, 100), (LARGE, 25)])
def test_a_terms_list_is_that_of_the_library_without_holes(reader, lookup, study, ranked):
    reader.open(study, term=RIBOSOME)
    table, expected = reader.table(reader.list), candidates(lookup, term=RIBOSOME, top=None)
    assert len(table) == (len(expected) if study == YEAST else ranked)
    table, expected = table[:ranked], expected[:ranked]
    assert list(table["rank"]) == [str(rank + 1) for rank in range(ranked)]
    assert list(table["gene"].str.removeprefix("'")) == list(expected["gene"])
    assert np.abs(table["score"].astype(float) - expected["score"]).max() <= 0.00501
    supporting = table["supporting_genes"].str.split("; ").str[:10].str.join("; ")
    is_whole = slice(None) if study == YEAST else expected["gene"].isin([MARKUP, "Y5"])
    assert list(supporting[is_whole]) == list(expected["supporting_genes"][is_whole]) != []


def test_a_card_gives_the_reasons_of_the_library(reader, lookup):
    reader.open(YEAST, gene="Y16", why=RIBOSOME)
    (expected,) = lookup.explain([16], [1]).itertuples()
    expect(reader.card).to_contain_text(f"features +{expected.adds_features:.2f}")
    first = expected.supporting_genes.split("; ")[0]
    reader.card.locator("dd a").first.click()
    expect(reader.heading).to_contain_text(first)
    expect(reader.card.locator("h4").first).to_have_text("Why ribosome biogenesis? known")
    reader.open(LARGE, gene="Y16", why=RIBOSOME)
    expect(reader.card).to_contain_text("only its closest links")
    expect(reader.card).not_to_contain_text("Sources add")


@pytest.mark.parametrize(("study", "symbol"), [(YEAST, "SYM40"), (MYOPATHY, "G40")])
def test_any_whole_name_opens_its_gene_and_nothing_else_does(reader, study, symbol):
    reader.open(study)
    for name, no_answer in [
        (" former", "FORME"),
        ("ENSG00000000040.7", "SHARED"),
        (symbol.lower(), "OUTSIDE"),
    ]:
        reader.search(name)
        expect(reader.heading).to_contain_text(symbol)
        reader.search(no_answer)
        expect(reader.heading).to_have_count(0)
    reader.search(f"out {symbol}")
    expect(reader.genes).to_have_text([symbol])
    expect(reader.heading).to_have_count(0)


def test_pasted_genes_are_ranked_among_themselves(reader):
    reader.open(YEAST)
    reader.search("SYM8, y5\nFORMER nonsense; SHARED")
    reader.list.get_by_label("Rank them for a term").fill("Ribosome biogenesis")
    reader.press("Enter")
    expect(reader.genes).to_have_text(["SYM40", "SYM5", "SYM8"])
    expect(reader.list.locator("mark")).to_contain_text(["nonsense", "SHARED"])
    reader.open(MYOPATHY, q="G399 7157 NA")
    expect(reader.genes).to_have_text(["NA", "7157", "G399"])
    reader.open(COHORT, q="GENE149 GENE1 GENE148")
    expect(reader.genes).to_have_text(["GENE1", "GENE148", "GENE149"])


def test_sort_filter_and_gene_survive_each_other_a_reload_and_going_back(reader):
    reader.open(MYOPATHY, list="new")
    reader.list.get_by_role("button", name="Gene", exact=True).click()
    expect(reader.genes.nth(3)).to_have_text("G34")
    reader.list.get_by_role("link", name="odd").click()
    reader.list.get_by_role("link", name="G37", exact=True).click()
    expect(reader.list.get_by_role("link", name="G37", exact=True)).to_be_focused()
    expect(reader.heading).to_be_in_viewport()
    reader.search("G5")
    reader.page.reload()
    expect(reader.heading).to_have_text("G5 known")
    reader.page.go_back()
    expect(reader.heading).to_contain_text("G37")
    assert reader.genes.all_inner_texts()[:4] == ["=1+1", "7157", "G35", "G37"]


def test_every_gene_has_its_name_and_diseases_and_a_known_one_its_links(reader):
    reader.open(MYOPATHY, list="all", sort="-rank")
    for words in ("about G", f"{MARKUP} OMIM:123456", "LOEUF 0.12", "More is in ranking.tsv"):
        expect(reader.card).to_contain_text(words)
    reader.open(MYOPATHY, gene="G4")
    expect(reader.card).to_contain_text(
        f"Known forMyopathy 1 OMIM:654321 ↗Links left out{MARKUP} ORPHA:1 (Orphanet)"
    )
    expect(reader.study.locator(".methods")).to_contain_text("We left out 2 Orphanet links.")


def test_the_keyboard_reaches_the_card_and_the_drawings_genes(reader):
    reader.open(MYOPATHY, gene=MARKUP)
    link = reader.card.get_by_role("link", name="NCBI Gene").get_attribute("href")
    assert link == "https://www.ncbi.nlm.nih.gov/gene/?term=" + quote(MARKUP, safe="()")
    reader.study.get_by_role("searchbox").focus()
    reader.press("ArrowDown", "ArrowDown", "ArrowUp", "ArrowRight")
    expect(reader.heading).to_be_focused()
    reader.press("Escape")
    expect(reader.genes.first).to_be_focused()
    reader.card.locator("figure button").focus()
    reader.press("Shift+Tab", "Enter")
    expect(reader.heading).to_have_text("G4 known")
    expect(reader.heading).to_be_focused()


def test_known_and_new_have_one_colour_each_and_drawings_keep_it_when_saved(reader):
    for study, gene in [(MYOPATHY, MARKUP), (YEAST, "Y5")]:
        reader.open(study, gene=gene, list="all")
        saved = ElementTree.parse(reader.download(reader.card, "SVG"))
        for status in ("known", "new"):
            colour = reader.study.locator(f".tag.{status}").first.evaluate(
                "tag => getComputedStyle(tag).backgroundColor"
            )
            shapes = [
                each.findall("{*}rect")[-1]
                for each in saved.iterfind("{*}a")
                if status in each.get("class", "")
            ]
            assert {shape.get("fill") for shape in shapes} == {colour}
    figure = ElementTree.parse(reader.download(reader.study.locator(".figures"), "SVG"))
    assert "Precision" in figure.getroot().itertext()


def test_candidates_carry_their_columns_as_text_into_the_download(reader):
    reader.open(LOCUS)
    expect(reader.genes).to_have_text(["7157", "G300"])
    expect(reader.list.locator("mark")).to_contain_text("XIST")
    reader.open(LOCUS, sort="input_effect")
    table = reader.table(reader.list)[["gene", "input_effect", "input_note"]]
    assert table.to_numpy().tolist() == [["G300", "-10", "'=cmd()"], ["7157", "-2", "007"]]


@pytest.mark.parametrize("study", [YEAST, PROTEOME, LOCUS, COHORT])
def test_at_400_pixels_nothing_is_off_the_screen_and_the_card_takes_the_lists_place(reader, study):
    reader.page.set_viewport_size({"width": 400, "height": 700})
    reader.open(study)
    assert reader.list.evaluate("list => list.scrollWidth <= list.clientWidth")
    reader.genes.first.press("Enter")
    expect(reader.heading).to_be_focused()
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 400
    reader.press("Escape")
    expect(reader.genes.first).to_be_focused()


def test_a_time_split_says_what_came_true(reader):
    reader.open(TIME_SPLIT)
    expect(reader.list).to_contain_text("The later annotations confirm 1 of these 1.")
    expect(reader.list.locator("td.confirmed_later")).to_have_text(["yes"])
    expect(reader.card.locator("h4").first).to_have_text("Why rRNA processing? annotated later")


def test_a_protein_has_its_homologs_or_is_marked_as_a_guess(reader):
    reader.open(PROTEOME, q="S13F1")
    expect(reader.card.locator("dl")).to_contain_text(re.compile(r"S1\dF1 Bacillus \w+: homolog"))
    expect(reader.card.locator("td.species").first).to_contain_text("Bacillus")
    reader.open(PROTEOME, list="without_homolog")
    assert list(reader.table(reader.list)["gene"]) == ["'=orphan"]
    expect(reader.card).to_contain_text("guess")


def test_each_case_of_a_cohort_has_its_matches_and_discoveries(reader):
    reader.open(COHORT)
    expect(reader.study).to_contain_text("For research, not for diagnosis.")
    expect(reader.card).to_contain_text(
        re.compile("GENE1.*OMIM:600000.*Matchingsign 101; sign 102; sign 103")
    )
    reader.study.get_by_label("Case").select_option(MARKUP)
    expect(reader.genes.first).to_have_text("GENE2")
    reader.study.get_by_role("link", name="no known disease").click()
    expect(reader.card).to_contain_text("Most like")
    expect(reader.study.locator("[data-part=controls]")).to_contain_text("sign 201 (HP:0000201)")
