import shutil
import sys

import numpy as np
import pytest
from made_up_project import FUNCTION_STUDY, GENES, write_project

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.features import embeddings
from genelore.features.embeddings import embed_proteins
from genelore.inputs.features import Embedded, embed_sequences
from genelore.inputs.function import read_function_inputs
from genelore.studies.check import check_studies
from genelore.studies.direct import fetch_files


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GENELORE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def windows(monkeypatch):
    """What a stand-in model was asked. It marks alanine and cysteine, and is interrupted by tryptophan."""
    asked = []

    def sum_windows(batch):
        if any("W" in window for window in batch):
            raise KeyboardInterrupt
        assert len(batch) * max(map(len, batch)) <= embeddings.CPU_BATCH
        asked.extend(batch)
        return np.array([[window.count("A"), window.count("C")] for window in batch], dtype=np.float32)

    monkeypatch.setattr(embeddings, "_load_model", lambda model: (sum_windows, embeddings.CPU_BATCH))
    return asked


def test_every_residue_of_a_long_protein_counts_once(windows):
    vectors = embed_proteins(["A" * 2000 + "C" * 500, "", "ac*"])
    np.testing.assert_allclose(vectors, [[0.8, 0.2], [np.nan, np.nan], [0.5, 0.5]])
    assert list(map(len, windows)) == [834, 833, 833, 2]


def test_an_interrupted_run_resumes(windows):
    long = "A" * 1000
    with pytest.raises(KeyboardInterrupt):
        embed_proteins(["W", long, "CC"])
    assert embed_proteins(["CC", long, "CC"]).tolist() == [[0, 1], [1, 0], [0, 1]]
    assert windows == [long, "CC"]


def test_new_weights_in_a_folder_are_a_new_model(windows, tmp_path):
    (tmp_path / "model").mkdir()
    for weights in ("old", "old", "new"):
        (tmp_path / "model" / "model.safetensors").write_text(weights)
        embed_proteins(["AA"], str(tmp_path / "model"))
    assert windows == ["AA", "AA"]


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match="`esm` extra"):
        embed_proteins(["AA"])


def test_check_embeds_nothing_and_a_study_uses_what_was_embedded_ahead(windows, tmp_path):
    features = {"esm": {"embeddings": "proteins.fasta"}, "vectors": {"embeddings": "expression.tsv"}}
    configfile = write_project(tmp_path, function={"s": FUNCTION_STUDY | {"features": features}})
    proteins = (f">{gene}\nMKV{'A' * number}C\n" for number, gene in enumerate(GENES))
    (tmp_path / "proteins.fasta").write_text("".join(proteins))
    config = load_config(configfile)
    assert len(list(check_studies(config))) == 1 and not windows

    study = config.function["s"]
    files = fetch_files(study)
    for name, feature in study.features.items():
        embed_sequences(feature, files).save(tmp_path / name)
    shutil.rmtree(tmp_path / "cache")
    embedded = {name: Embedded.load(tmp_path / name) for name in features}
    blocks = read_function_inputs(study, files, embedded).evidence.blocks
    assert len(windows) == len(GENES)
    assert blocks["esm"].values[0].tolist() == [0, 0.25] and blocks["vectors"].values.shape == (len(GENES), 6)
