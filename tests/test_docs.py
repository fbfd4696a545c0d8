"""The docs' commands and code run as printed."""

import os
import re
import subprocess
import sys
from importlib import import_module
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from genelore.disease.network import MOST_TOPOLOGY_GENES
from genelore.disease.svm import MAX_GENES
from genelore.function.per_term import MOST_SVM_GENES
from genelore.pipeline_files import PIPELINE
from genelore.sources.cache import mirror_copies

PAGES = [PIPELINE / "README.md", *sorted((PIPELINE / "docs").glob("*.md"))]


def code_of(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (PIPELINE / "docs" / page).read_text(), re.DOTALL))


def follow(page, folder, options=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-ec", code_of(page, "sh").replace("genelore annotate", f"genelore annotate {options}")],
        cwd=folder,
        env=os.environ | {"PATH": path},
        check=True,
    )


@pytest.mark.real_data
def test_the_function_tutorial(tmp_path):
    follow("tutorial-function.md", tmp_path)
    metrics = pd.read_csv(tmp_path / "results/function/stress/metrics.tsv", sep="\t", index_col=[0, 1])
    assert metrics["low"]["ensemble", "ap_micro"] > metrics["high"]["frequency", "ap_micro"]
    assert set(pd.read_csv(tmp_path / "new.tsv", sep="\t")["gene"]) == {"ubiquitin"}
    best = pd.read_csv(tmp_path / "ribosome.tsv", sep="\t").head(10)
    assert best["reasons"].str.contains("expression +", regex=False).sum() >= 5


@pytest.mark.real_data
def test_the_proteome_tutorial(tmp_path):
    follow(
        "tutorial-proteome.md",
        tmp_path,
        "".join(f"--taxonomy '{file}'" for file in mirror_copies("nodes.dmp")[:1]),
    )
    predictions = pd.read_csv(tmp_path / "results/function/ecoli/predictions.tsv.gz", sep="\t")
    assert not predictions["name"].isin(["nucleus", "mitochondrion", "Golgi apparatus"]).any()
    assert "protein folding" in set(predictions.query("gene == 'P0A6Y8' and score > 0.2")["name"])


@pytest.mark.real_data
def test_the_disease_tutorial(tmp_path):
    follow("tutorial-disease.md", tmp_path)
    candidates = pd.read_csv(tmp_path / "results/disease/long_qt/candidates.tsv", sep="\t")
    assert len(candidates) == 6 and set(candidates["gene"][:2]) == {"CALM2", "TRDN"}


@pytest.mark.real_data
def test_the_patient_tutorial(tmp_path):
    follow("tutorial-patient.md", tmp_path)
    for name, first in {"match_list": "FBN1", "discovery_lists": "MFAP2"}.items():
        assert pd.read_csv(tmp_path / f"results/disease/case1/{name}.tsv", sep="\t")["gene"][0] == first


def test_the_size_limits_are_the_codes():
    rows = re.findall(
        r"\| ([\d,]+) (?:training )?genes(?: in a balanced draw)? \|",
        (PIPELINE / "docs/speed.md").read_text(),
    )
    assert rows == [f"{limit:,}" for limit in (MOST_SVM_GENES, MAX_GENES, MOST_TOPOLOGY_GENES)]


def test_the_notebook_examples():
    names = {}
    exec(code_of("library.md", "python"), names)
    assert names["auroc"](names["known"], names["held_out"]) > 0.9


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text())
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_reference_names_what_exists():
    rows = re.findall(
        r"^\| (`genelore\..*?) \| (.*?) \|", (PIPELINE / "docs/library.md").read_text(), re.MULTILINE
    )
    assert rows
    for modules, names in rows:
        for module, name in product(re.findall("`(.*?)`", modules), re.findall("`(.*?)`", names)):
            assert hasattr(import_module(module), name)
