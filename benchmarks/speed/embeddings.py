"""ESM-2 on yeast's proteins, beside the usual loop over them. It needs the `esm` extra."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.speed.measure import CORES, Row, beside, measured, step
from genelore.errors import InputError
from genelore.features.embeddings import DEFAULT_MODEL, WINDOW, embed_proteins
from genelore.formats.sequences import read_proteins
from genelore.ledger import Ledger
from genelore.sources.fetch import fetch

PROTEINS_ON_CPU, COPIES_ON_GPU = 200, 10


def rows(device: str, folder: Path) -> Iterator[Row]:
    """Loading the model counts on both sides, and starting PyTorch on neither."""
    import torch

    if torch.cuda.is_available() != (device == "cuda"):
        raise InputError(
            "`embeddings_gpu` needs a GPU, and `embeddings` none: CUDA_VISIBLE_DEVICES= hides one."
        )
    torch.set_num_threads(CORES)
    proteome = read_proteins(fetch("source:string-yeast-sequences-v12"), Ledger())["sequence"].tolist()
    proteins = [protein for protein in proteome if len(protein) <= WINDOW]
    proteins = proteins if device == "cuda" else proteins[:PROTEINS_ON_CPU]
    processor = torch.cuda.get_device_name() if device == "cuda" else f"{CORES} cores"
    with patch.dict(os.environ, GENELORE_CACHE=str(folder)):
        embed_proteins(["MKV"])
        vectors, ours = measured(partial(embed_proteins, proteins))
        expected, theirs = measured(partial(_one_at_a_time, proteins, device))
        difference = np.sqrt(np.square(vectors - expected).mean() / expected.var(axis=0).mean())
        results = {"size": f"{len(proteins):,} proteins", "difference": difference}
        yield beside(f"ESM-2 on {processor}", ours, "one protein at a time", theirs, **results)
        if device == "cuda":
            # A longer tail makes each copy new to the cache.
            copies = [protein + "G" * (copy + 1) for copy in range(COPIES_ON_GPU) for protein in proteome]
            yield step(f"ESM-2 on {processor}", f"{len(copies):,} proteins", partial(embed_proteins, copies))


def _one_at_a_time(proteins: list[str], device: str) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer: Any = AutoTokenizer.from_pretrained(DEFAULT_MODEL)
    network = AutoModel.from_pretrained(DEFAULT_MODEL).to(device).eval()
    with torch.inference_mode():
        states = (network(**tokenizer(each, return_tensors="pt").to(device))[0] for each in proteins)
        return torch.stack([each[0, 1:-1].mean(dim=0) for each in states]).cpu().numpy()
