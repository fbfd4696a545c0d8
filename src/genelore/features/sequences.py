"""Features computed from protein sequences alone, with the same columns for any proteome."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from genelore.chunks import chunks
from genelore.features.evidence import Block

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
UNKNOWN = len(AMINO_ACIDS)
# Kyte and Doolittle 1982, in the order of AMINO_ACIDS; 0 for an unknown residue.
HYDROPATHY = np.array([1.8, 2.5, -3.5, -3.5, 2.8, -0.4, -3.2, 4.5, -3.9, 3.8, 1.9, -3.5, -1.6, -3.5, -4.5,
                       -0.8, -0.7, 4.2, -0.9, -1.3, 0.0])  # fmt: skip
HELIX_LENGTH, HELIX_HYDROPATHY = 19, 1.6
CLASSES = {"aliphatic": "ILMV", "aromatic": "FWY", "acidic": "DE", "basic": "KR", "polar": "NQST"}
PATCH_LENGTH = TERMINUS_LENGTH = 25
SIGNAL_REGIONS = (slice(1, 16), slice(16, 40), slice(40, 80), slice(-30, None), slice(-4, None))

# Residues that often replace each other share a letter, and a word skips the positions marked 0, so that
# distant homologs still have words in common.
REDUCED_ALPHABET = ("ILMV", "C", "A", "G", "ST", "P", "FY", "W", "DE", "NQ", "KR", "H")
SPACED_SEEDS = ("11101111", "1101100111", "110101001011")
WORD_COLUMNS = 2**24 - 3  # a prime
MIN_DISTINCT_LETTERS = 4  # simpler words come from repeats, which unrelated proteins share

PROTEINS_AT_ONCE = 100

_CODES = np.full(256, UNKNOWN, dtype=np.uint8)
_CODES[list(AMINO_ACIDS.encode())] = range(UNKNOWN)
_IN_CLASS = np.array([[residue in members for members in CLASSES.values()] for residue in AMINO_ACIDS + "X"])
_LETTERS = np.full(UNKNOWN + 1, len(REDUCED_ALPHABET))
for _letter, _members in enumerate(REDUCED_ALPHABET):
    _LETTERS[_CODES[list(_members.encode())]] = _letter

DESCRIPTORS = [
    "log_length",
    *(f"share_{residue}" for residue in AMINO_ACIDS),
    *(f"{part}_{name}" for part in ("n_terminus", "c_terminus", "richest_patch") for name in CLASSES),
    "net_charge",
    "mean_hydropathy",
    "max_hydropathy",
    "n_terminus_max_hydropathy",
    "membrane_share",
]


def sequence_blocks(sequences: list[str]) -> dict[str, Block]:
    """A table of descriptors (key "") and the words that reveal homologs (key "kmers").

    An empty string stands for a gene without a sequence.
    """
    table = sequence_descriptors(sequences)
    present = ~np.isnan(table[:, 0])
    return {
        "": Block("table", table, np.array(DESCRIPTORS, dtype=object), present),
        "kmers": Block("kmers", sequence_words(sequences), np.empty(0, dtype=object), present),
    }


def sequence_descriptors(sequences: Sequence[str]) -> np.ndarray:
    table = np.full((len(sequences), len(DESCRIPTORS)), np.nan, dtype=np.float32)
    for row, residues in enumerate(map(residue_codes, sequences)):
        if len(residues):
            table[row] = _describe(residues)
    return table


def local_composition(sequences: Sequence[str]) -> np.ndarray:
    """Square roots of shares: of each residue in SIGNAL_REGIONS, and of each pair of neighbouring letters."""
    size = len(REDUCED_ALPHABET) + 1
    table = np.empty((len(sequences), len(SIGNAL_REGIONS) * (UNKNOWN + 1) + size**2), np.float32)
    for row, residues in enumerate(map(residue_codes, sequences)):
        letters = _LETTERS[residues]
        parts = [(residues[region], UNKNOWN + 1) for region in SIGNAL_REGIONS]
        parts.append((letters[:-1] * size + letters[1:], size**2))
        table[row] = np.concatenate(
            [np.bincount(codes, minlength=kinds) / max(len(codes), 1) for codes, kinds in parts]
        )
    return np.sqrt(table)


def sequence_words(sequences: Sequence[str]) -> sparse.csr_array:
    parts = (sequences[rows] for rows in chunks(len(sequences), PROTEINS_AT_ONCE))
    return sparse.vstack([_words(list(map(residue_codes, part))) for part in parts], "csr")


def residue_codes(sequence: str) -> np.ndarray:
    return _CODES[np.frombuffer(sequence.upper().rstrip("*").encode("ascii", "replace"), np.uint8)]


def _describe(residues: np.ndarray) -> list[float]:
    """The values of DESCRIPTORS. The termini carry sorting signals; hydrophobic stretches span membranes."""
    classes = _IN_CLASS[residues]
    shares = dict(zip(CLASSES, classes.mean(axis=0), strict=True))
    hydropathy = _window_means(HYDROPATHY[residues], HELIX_LENGTH)
    return [
        np.log(len(residues)),
        *np.bincount(residues, minlength=UNKNOWN)[:UNKNOWN] / len(residues),
        *classes[:TERMINUS_LENGTH].mean(axis=0),
        *classes[-TERMINUS_LENGTH:].mean(axis=0),
        *_window_means(classes, PATCH_LENGTH).max(axis=0),
        shares["basic"] - shares["acidic"],
        HYDROPATHY[residues].mean(),
        hydropathy.max(),
        hydropathy[:TERMINUS_LENGTH].max(),
        (hydropathy > HELIX_HYDROPATHY).mean(),
    ]


def _window_means(values: np.ndarray, width: int) -> np.ndarray:
    width = min(width, len(values))
    totals = np.insert(np.cumsum(values, axis=0), 0, 0, axis=0)
    return (totals[width:] - totals[:-width]) / width


def _words(proteins: list[np.ndarray]) -> sparse.csr_array:
    """Proteins by their spaced words. They are read as one text, with unknown residues between them."""
    size, gap = len(REDUCED_ALPHABET), np.full(max(map(len, SPACED_SEEDS)), UNKNOWN)
    letters = _LETTERS[np.concatenate([*(part for residues in proteins for part in (residues, gap)), gap])]
    rows = np.repeat(np.arange(len(proteins)), [len(residues) + len(gap) for residues in proteins])
    cells = []
    for number, seed in enumerate(SPACED_SEEDS):
        codes, used = np.zeros((2, len(rows)), dtype=int)
        for place, offset in enumerate(np.flatnonzero([mark == "1" for mark in seed])):
            shifted = letters[offset : offset + len(rows)]
            codes += size**place * shifted
            used |= 1 << shifted
        keep = (np.bitwise_count(used) >= MIN_DISTINCT_LETTERS) & (used < 1 << size)
        cells.append(rows[keep] * WORD_COLUMNS + (codes[keep] * len(SPACED_SEEDS) + number) % WORD_COLUMNS)
    ordered = np.sort(np.concatenate(cells))
    rows, columns = np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], WORD_COLUMNS)
    starts = np.searchsorted(rows, np.arange(len(proteins) + 1))
    index = (part.astype(np.int32) for part in (columns, starts))
    return sparse.csr_array((np.ones(len(rows), bool), *index), shape=(len(proteins), WORD_COLUMNS))
