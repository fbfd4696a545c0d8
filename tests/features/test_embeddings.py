import sys

import numpy as np
import pytest

from genelore.errors import InputError
from genelore.features import embeddings
from genelore.features.embeddings import embed_proteins


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GENELORE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def windows(monkeypatch):
    """What a stand-in model was asked. It marks alanine and cysteine, and is interrupted by tryptophan."""
    asked = []

    def embed_window(window):
        if "W" in window:
            raise KeyboardInterrupt
        asked.append(window)
        return np.array([[residue == "A", residue == "C"] for residue in window], dtype=np.float32)

    monkeypatch.setattr(embeddings, "_load_model", lambda model: embed_window)
    return asked


def test_every_residue_of_a_long_protein_counts_once(windows):
    vectors = embed_proteins(["A" * 2000 + "C" * 500, "", "ac*"])
    np.testing.assert_allclose(vectors, [[0.8, 0.2], [np.nan, np.nan], [0.5, 0.5]])
    assert list(map(len, windows)) == [833, 833, 834, 2]


def test_an_interrupted_run_resumes(windows):
    with pytest.raises(KeyboardInterrupt):
        embed_proteins(["AA", "W", "CC"])
    assert embed_proteins(["CC", "AA", "CC"]).tolist() == [[0, 1], [1, 0], [0, 1]]
    assert windows == ["AA", "CC"]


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
