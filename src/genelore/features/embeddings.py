"""Protein embeddings from an ESM-2 language model, cached by sequence."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from genelore.errors import InputError
from genelore.sources.cache import cache_folder

DEFAULT_MODEL = "facebook/esm2_t6_8M_UR50D"
WINDOW = 1022  # the residues that ESM-2 was trained on at once
# Residues in a batch. More than fit its cache slow a CPU down.
CPU_BATCH, GPU_BATCH = 1024, 16_384
SECONDS_TO_WAIT_FOR_CACHE = 600


def embed_proteins(sequences: list[str], model: str = DEFAULT_MODEL) -> np.ndarray:
    """Each protein's mean residue embedding, as float32; a row of NaN for an empty sequence.

    `model` is a name on the Hugging Face hub or a folder. Every batch is stored at once, so an interrupted
    run resumes, and the model is loaded only if something is left to do. PyTorch keeps to OMP_NUM_THREADS.
    """
    sequences = [sequence.upper().rstrip("*") for sequence in sequences]
    keys = {sequence: hashlib.sha256(sequence.encode()).digest() for sequence in sequences if sequence}
    if not keys:
        raise InputError("there is no protein sequence to embed")
    with closing(sqlite3.connect(_cache_file(model), timeout=SECONDS_TO_WAIT_FOR_CACHE)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS embeddings (sequence BLOB PRIMARY KEY, vector BLOB)")
        stored = dict(cache.execute("SELECT sequence, vector FROM embeddings"))
        if missing := [sequence for sequence, key in keys.items() if key not in stored]:
            batches = _mean_embeddings(missing, *_load_model(model))
            with tqdm(desc="Embedding proteins", total=len(missing), mininterval=1) as progress:
                for batch in batches:
                    new = {keys[sequence]: vector.tobytes() for sequence, vector in batch.items()}
                    with cache:
                        cache.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?)", new.items())
                    stored |= new
                    progress.update(len(new))
    vectors = {sequence: np.frombuffer(stored[key], dtype=np.float32) for sequence, key in keys.items()}
    absent = np.full_like(next(iter(vectors.values())), np.nan)
    return np.array([vectors.get(sequence, absent) for sequence in sequences])


def _cache_file(model: str) -> Path:
    """One file per model. A folder is known by its content, since its weights can be replaced."""
    digest = hashlib.sha256()
    if Path(model).is_dir():
        for path in sorted(filter(Path.is_file, Path(model).iterdir())):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    else:
        digest.update(model.encode())
    folder = cache_folder() / "embeddings"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{digest.hexdigest()[:16]}.sqlite"


def _mean_embeddings(
    sequences: list[str], sum_windows: Callable[[list[str]], np.ndarray], batch_residues: int
) -> Iterator[dict[str, np.ndarray]]:
    """The proteins that each batch completes. Its windows are of like length, so that little of it is padding."""
    windows = [(window, sequence) for sequence in sequences for window in _windows(sequence)]
    windows.sort(key=lambda pair: len(pair[0]))
    sums: dict[str, list[np.ndarray]] = {}
    while windows:
        batch = [windows.pop() for _ in range(min(batch_residues // len(windows[-1][0]), len(windows)))]
        done = {}
        for (_, sequence), total in zip(batch, sum_windows([window for window, _ in batch]), strict=True):
            sums.setdefault(sequence, []).append(total)
            if len(sums[sequence]) == len(_windows(sequence)):
                done[sequence] = np.array(sums.pop(sequence)).sum(axis=0) / len(sequence)
        yield done


def _windows(sequence: str) -> list[str]:
    """A long protein is split into equal parts, so that every residue counts once."""
    bounds = np.linspace(0, len(sequence), -(-len(sequence) // WINDOW) + 1).astype(int)
    return [sequence[start:end] for start, end in pairwise(bounds)]


def _load_model(model: str) -> tuple[Callable[[list[str]], np.ndarray], int]:
    """A function from windows to the sums of their residues' embeddings, and the residues it should get at once."""
    try:
        import torch
        from transformers import AutoTokenizer, EsmModel, logging
    except ImportError as error:
        raise InputError(
            "protein embeddings need PyTorch and transformers. Install genelore with its `esm` extra, "
            "or give embeddings that you computed elsewhere as a table."
        ) from error
    cure = "Give the name of an ESM-2 model on the Hugging Face hub, or a folder that holds one."
    logging.set_verbosity_error()  # it would report the language-model head, which is rightly unused
    try:
        tokenizer = AutoTokenizer.from_pretrained(model)
        loaded: Any = EsmModel.from_pretrained(
            model, add_pooling_layer=False, use_safetensors=True, output_loading_info=True
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot load the protein model {model!r} ({str(error).splitlines()[0].strip()}). {cure}"
        ) from error
    network, report = loaded
    if report["missing_keys"]:
        raise InputError(f"the protein model {model!r} lacks some of ESM-2's weights. {cure}")
    device = "cuda" if torch.cuda.is_available() else "cpu"

    @contextmanager
    def explaining_a_full_gpu() -> Iterator[None]:
        try:
            yield
        except torch.OutOfMemoryError:
            cause = f"the GPU has too little free memory for the protein model {model!r}."
            raise InputError(f"{cause} Free it, or set CUDA_VISIBLE_DEVICES= to embed without it.") from None

    with explaining_a_full_gpu():
        network = network.to(device).eval()
    # Where the processor has bfloat16 it nearly halves the time. Elsewhere it is emulated, and slower.
    in_bfloat16 = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)

    # The tokenizer itself would take longer than the model does on a GPU.
    id_of = defaultdict(lambda: tokenizer.unk_token_id, tokenizer.get_vocab())

    @explaining_a_full_gpu()
    def sum_windows(windows: list[str]) -> np.ndarray:
        ids = np.full((len(windows), max(map(len, windows)) + 2), tokenizer.pad_token_id)
        for row, window in zip(ids, windows, strict=True):
            tokens = (tokenizer.cls_token, *window, tokenizer.eos_token)
            row[: len(tokens)] = [id_of[token] for token in tokens]
        batch = torch.from_numpy(ids).to(device)
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
            states = network(batch, attention_mask=batch != tokenizer.pad_token_id).last_hidden_state.float()
        sums = [each[1 : len(window) + 1].sum(dim=0) for each, window in zip(states, windows, strict=True)]
        return torch.stack(sums).cpu().numpy()

    return sum_windows, GPU_BATCH if device == "cuda" else CPU_BATCH
