"""Saving a model, and `genelore predict`."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up_evidence import HIERARCHY, family_study

from genelore.cli.main import main
from genelore.errors import InputError
from genelore.function.ensemble.learner import Ensemble
from genelore.function.saved_model import load_model, save_model
from genelore.storage import load_arrays, save_arrays

EVERYTHING, LABELS = family_study(genes=160)
TABLE = replace(EVERYTHING.blocks["table"], columns=np.array(list("uvwxyz"), dtype=object))
EVIDENCE = replace(EVERYTHING, blocks={"network": EVERYTHING.blocks["network"], "table": TABLE})
METADATA = {"features": {name: {"kind": name, "options": {}} for name in EVIDENCE.blocks}}
TRAIN, NEW = slice(0, 120), slice(120, None)


@pytest.fixture(scope="module")
def learner():
    return Ensemble(HIERARCHY).fit(EVIDENCE[TRAIN], LABELS[TRAIN])


@pytest.fixture
def predict(learner, tmp_path, monkeypatch):
    """Runs the command in a folder that holds the model and its evidence as files."""
    monkeypatch.chdir(tmp_path)
    save_model(learner, "model.npz", METADATA)
    genes, blocks = EVIDENCE.genes, EVIDENCE.blocks
    table = pd.DataFrame(TABLE.values, pd.Index(genes, name="gene"), TABLE.columns)
    table.iloc[::-1, ::-1].to_csv("table.tsv", sep="\t")
    table.iloc[:, :4].to_csv("fewer.tsv", sep="\t")
    table.add_prefix("other ").to_csv("other.tsv", sep="\t")
    Path("mouse.tsv").write_text("Trp53\tMdm2\nMdm2\tMdm4\n")
    pd.DataFrame(genes[np.transpose(blocks["network"].values.nonzero())]).to_csv(
        "network.tsv", sep="\t", index=False, header=False
    )

    def run(*features):
        monkeypatch.setattr(
            sys,
            "argv",
            [
                "genelore",
                "predict",
                "model.npz",
                "--output=out.tsv",
                *(f"--feature={feature}" for feature in features),
            ],
        )
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0

    return run


def assert_written(learner, evidence):
    written = pd.read_csv("out.tsv", sep="\t").pivot(index="gene", columns="term", values="score")
    written = written.reindex(index=evidence.genes[NEW], columns=HIERARCHY.terms).fillna(0.01)
    np.testing.assert_allclose(written, learner.predict_proba(evidence[NEW]).clip(0.01), atol=1e-3)


def test_a_loaded_model_gives_the_same_scores_from_every_kind_of_evidence(tmp_path):
    learner = Ensemble(HIERARCHY).fit(EVERYTHING[TRAIN], LABELS[TRAIN])
    save_model(learner, tmp_path / "model.npz", METADATA)
    loaded, metadata = load_model(tmp_path / "model.npz")
    assert np.array_equal(loaded.predict_proba(EVERYTHING), learner.predict_proba(EVERYTHING))
    assert (metadata, loaded.threshold_, loaded.source_weights_) == (
        METADATA,
        learner.threshold_,
        learner.source_weights_,
    )


def test_a_model_of_format_1_still_gives_its_scores_also_when_saved_again(tmp_path):
    """The file was saved with few trees and narrow networks, to keep it small. Never write it again."""
    learner, metadata = load_model(Path(__file__).with_name("format_1_model.npz"))
    save_model(learner, tmp_path / "model.npz", metadata)
    for each in (learner, load_model(tmp_path / "model.npz")[0]):
        np.testing.assert_allclose(each.predict_proba(each.evidence_)[:10], metadata["scores"], atol=1e-3)


def test_a_saved_model_leaves_out_the_ridge_coefficients(learner, tmp_path):
    save_model(learner, tmp_path / "model.npz", METADATA)
    assert "coefficients" not in str(load_arrays(tmp_path / "model.npz"))


def test_damaged_and_newer_files_are_refused(learner, tmp_path):
    path = tmp_path / "model.npz"
    save_model(learner, path, METADATA)
    whole = path.read_bytes()
    for content in (b"", b"<html>", whole[:5000], whole[:5000] + b"flipped" + whole[5007:]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="damaged"):
            load_model(path)
    save_arrays({"format_version": 99, "genelore": "7.0"}, path)
    with pytest.raises(InputError, match=r"genelore 7\.0 in format 99"):
        load_model(path)


def test_no_changed_byte_of_a_header_gives_another_error(tmp_path):
    whole, path = Path(__file__).with_name("format_1_model.npz").read_bytes(), tmp_path / "model.npz"
    directory = whole.index(b"PK\x01\x02")
    refused = 0
    for place in [
        *range(0, 130, 5),
        *range(directory, directory + 46, 2),
        *range(len(whole) - 22, len(whole), 2),
    ]:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x41]) + whole[place + 1 :])
        try:
            load_model(path)
        except InputError:
            refused += 1
    assert refused > 25


def test_predict_matches_the_library_and_marks_training_labels(learner, predict):
    assert predict("table=table.tsv", "network=network.tsv") == 0
    assert_written(learner, EVIDENCE)
    known = pd.read_csv("out.tsv", sep="\t").query("known")
    genes, terms = LABELS[TRAIN].nonzero()
    assert set(known["gene"] + known["term"]) == set(EVIDENCE.genes[genes] + HIERARCHY.terms[terms])


def test_predict_trains_again_on_what_carries_over(learner, predict, capsys):
    assert predict("table=fewer.tsv", "network=mouse.tsv") == 0
    assert "2 of the 6 columns of table" in capsys.readouterr().err
    less = {"table": replace(TABLE, values=TABLE.values[:, :4], columns=TABLE.columns[:4])}
    expected = Ensemble(HIERARCHY).fit(
        replace(learner.evidence_, blocks=less), learner.labels_, groups=learner.groups_
    )
    assert_written(expected, replace(EVIDENCE, blocks=less))
    assert "Trp53" not in Path("out.tsv").read_text()


@pytest.mark.parametrize(
    ("feature", "message"),
    [
        ("table.tsv", "NAME=FILE"),
        ("tabel=table.tsv", "It has network (network), table (table)"),
        ("table=absent.tsv", "absent.tsv"),
        ("table=other.tsv", "none of the model's columns"),
        ("network=mouse.tsv", "none of the model's features carry over"),
        ("table=out.tsv", "is also an input"),
    ],
)
def test_predict_refuses_clearly(predict, capsys, feature, message):
    assert predict(feature) == 2
    assert message in capsys.readouterr().err and not Path("out.tsv").exists()
