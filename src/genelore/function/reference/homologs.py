"""Each protein's homologs in a reference: by DIAMOND (Buchfink et al. 2021), or by shared sequence words."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np
import pandas as pd

from genelore.chunks import chunks
from genelore.errors import InputError
from genelore.features.sequences import sequence_words
from genelore.features.words import telling_words, word_vectors
from genelore.matrices import strongest_links
from genelore.storage import load_arrays, save_arrays

MOST_HITS = 100
# Weak hits still tell the model something, but only sure ones are called homologs.
WEAK_E_VALUE, SURE_E_VALUE = 1, 0.001
WEAK_SHARED_WORDS, SURE_SHARED_WORDS = 0.003, 0.015
BITS_FOR_ALL_WORDS = 2000
PROTEINS_AT_ONCE = 500
DIAMOND_COLUMNS = ["qseqid", "sseqid", "pident", "qcovhsp", "scovhsp", "bitscore", "evalue"]


@dataclass(frozen=True)
class Homologs:
    """Each array is proteins by hits, strongest first. A place without a hit has no strength."""

    rows: np.ndarray
    """In the reference."""
    strength: np.ndarray
    """The bit score, or shared words on a like scale."""
    similarity: np.ndarray
    """The share of aligned residues that are identical, or of words that are shared."""
    coverage: np.ndarray
    """The geometric mean of the two proteins' aligned shares. Words go by the two lengths."""
    is_sure: np.ndarray

    def __getitem__(self, proteins: np.ndarray | slice) -> "Homologs":
        return Homologs(*(part[proteins] for part in vars(self).values()))

    def keeping(self, hits: np.ndarray) -> "Homologs":
        """Only the hits that a mask marks, moved to the front."""
        kept = replace(self, strength=self.strength * hits, is_sure=self.is_sure & hits)
        order = np.argsort(~hits, axis=1, kind="stable")
        return Homologs(*(np.take_along_axis(part, order, axis=1) for part in vars(kept).values()))

    def first(self, count: int) -> "Homologs":
        return Homologs(*(part[:, :count] for part in vars(self).values()))

    @property
    def best_similarity(self) -> np.ndarray:
        """Of the strongest hit, and 0 without a sure one."""
        return (self.similarity[:, 0] * self.is_sure[:, 0]).astype(np.float32)

    def save(self, path: Path | str) -> None:
        save_arrays(vars(self), path)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        return cls(**load_arrays(path))


def search_homologs(
    proteins: Sequence[str], known: Sequence[str], program: str, threads: int = 1
) -> Homologs:
    """`program` is "words", or names DIAMOND."""
    if program == "words":
        return _by_words(proteins, known)
    with TemporaryDirectory(prefix="genelore-") as folder:
        for name, sequences in (("proteins", proteins), ("known", known)):
            records = (f">{row}\n{sequence}\n" for row, sequence in enumerate(sequences))
            Path(folder, f"{name}.faa").write_text("".join(records))
        # A smaller block than the default keeps a large proteome within a few gigabytes.
        search = f"--very-sensitive --max-target-seqs {MOST_HITS} --evalue {WEAK_E_VALUE} --block-size 0.1"
        _diamond("makedb --in known.faa --db known", folder, threads)
        _diamond(
            f"blastp --query proteins.faa --db known --out hits {search} --outfmt 6 {' '.join(DIAMOND_COLUMNS)}",
            folder,
            threads,
        )
        hits = pd.read_csv(Path(folder, "hits"), sep="\t", names=DIAMOND_COLUMNS, dtype=float)
    return from_diamond(hits, len(proteins))


def _diamond(arguments: str, folder: str, threads: int) -> None:
    command = ["diamond", *arguments.split(), "--threads", str(threads), "--quiet"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        cause = run.stderr.strip()[-300:] or f"status {run.returncode}, perhaps for lack of memory"
        raise InputError(f"DIAMOND failed ({cause}). It must be version 2 or later.")


def from_diamond(hits: pd.DataFrame, proteins: int) -> Homologs:
    """From a table of DIAMOND_COLUMNS in which proteins go by their rows."""
    hits = hits.sort_values(["qseqid", "bitscore", "sseqid"], ascending=[True, False, True])
    cells = hits["qseqid"].to_numpy(int), hits.groupby("qseqid").cumcount().to_numpy()

    def spread(values: pd.Series, kind: type) -> np.ndarray:
        matrix: np.ndarray = np.zeros((proteins, MOST_HITS), kind)
        matrix[cells] = values
        return matrix

    return Homologs(
        spread(hits["sseqid"], np.int32),
        spread(hits["bitscore"].clip(upper=np.finfo(np.float16).max), np.float16),
        spread(hits["pident"] / 100, np.float16),
        spread((hits["qcovhsp"] * hits["scovhsp"]) ** 0.5 / 100, np.float16),
        spread(hits["evalue"] <= SURE_E_VALUE, bool),
    )


def _by_words(proteins: Sequence[str], known: Sequence[str]) -> Homologs:
    words = sequence_words(known)
    vocabulary = telling_words(words)
    known_by_word = word_vectors(words, vocabulary).T.tocsr()
    del words
    parts = [
        strongest_links(word_vectors(sequence_words(proteins[some]), vocabulary) @ known_by_word, MOST_HITS)
        for some in chunks(len(proteins), PROTEINS_AT_ONCE * 4)
    ]
    rows, shared = map(np.concatenate, zip(*parts, strict=True))
    length_ratio = np.array(list(map(len, proteins)))[:, None] / np.array(list(map(len, known)))[rows]
    return Homologs(
        rows,
        (BITS_FOR_ALL_WORDS * shared * (shared >= WEAK_SHARED_WORDS)).astype(np.float16),
        shared.astype(np.float16),
        np.minimum(length_ratio, 1 / length_ratio).astype(np.float16),
        shared >= SURE_SHARED_WORDS,
    )
