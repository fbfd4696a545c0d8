"""What a sequence shows of where its protein goes: signal peptides, presequences, anchors and short motifs."""

import re
from collections.abc import Sequence

import numpy as np

from genelore.features.sequences import AMINO_ACIDS, HYDROPATHY, residue_codes

LEADER_LENGTH = 35  # A signal peptide lies within these residues.
LEADER_STRETCHES = (0, 5, 10, 15, 20, 30, 40, 60, 100)
MEMBRANE_HYDROPATHY, DISORDER = 0.4, -0.15  # means over a window, on the scales below
TAIL_LENGTH = 5

START_MOTIFS = {
    "myristoylation": r"MG[^EDRKHPFYW]..[STAGCN][^P]",
    "lipobox": r".{5,35}[LVI][ASTVI][GAS]C",
    "twin arginine": r".{2,35}RR.[FLI]",
    "peroxisome, type 2": r".{0,30}R[LI].{5}[HQ]L",
    **{f"second residue {residue}": f"M{residue}" for residue in "ASL"},
}
END_MOTIFS = {
    "lumen of the ER": r"[KRHQSA][DENQ]EL$",
    "membrane of the ER": r"KK..$|K.K..$",
    "peroxisome, type 1": r"[SAC][KRH][LM]$",
    "prenylation": r"C[AVLIM][AVLIMFC].$|CC.{0,2}$|C.C$",
    "PDZ ligand": r"[ST].[VIL]$",
}
INNER_MOTIFS = {
    "nuclear import": r"K[KR].[KR]",
    "nuclear import, bipartite": r"[KR]{2}.{10,12}[KR]{3}",
    "N-glycosylation": r"N[^P][ST]",
    "cysteine pair": r"C..C",
    "zinc finger": r"C..C.{12}H...H",
    "proline-directed phosphorylation": r"[ST]P",
    "RS repeat": r"RS|SR",
    "RGG box": r"RGG",
    "FG repeat": r"FG",
    "collagen": r"G..G..G..G",
    "leucine zipper": r"L.{6}L.{6}L.{6}L",
    "leucine-rich repeat": r"L..L.L..N",
    "amphipathic helix": r"[LIVM]..[LIVM][LIVM]",
    "P-loop": r"[AG].{4}GK[ST]",
    "glycine loop": r"G.G..[GA]",
    "zinc protease": r"HE..H",
}
_START, _END, _INNER = (
    [re.compile(motif) for motif in motifs.values()] for motifs in (START_MOTIFS, END_MOTIFS, INNER_MOTIFS)
)


def _among(residues: str) -> np.ndarray:
    return np.array([residue in residues for residue in AMINO_ACIDS + "X"], dtype=float)


SCALES = {
    "hydropathy": HYDROPATHY / 4,
    "basic": _among("KR"),
    "acidic": _among("DE"),
    "hydroxylated": _among("ST"),
    "order": _among("AVLIMFWYC") - 0.7 * _among("PESKQGD"),
    "coiled coil": _among("EKQRLA") - 2 * _among("PG"),
    **{residue: _among(residue) for residue in "PGQC"},
}
_SCALES = np.array(list(SCALES.values()), dtype=np.float32)
HYDROPHOBIC, BASIC, ACIDIC, ORDERED = map(list(SCALES).index, ("hydropathy", "basic", "acidic", "order"))


def sorting_signals(sequences: Sequence[str]) -> np.ndarray:
    """A row for each protein. These are hints for a learner, not predictions of the signals."""
    table = np.empty((len(sequences), SIGNAL_COLUMNS), np.float32)
    for row, sequence in enumerate(sequences):
        table[row] = _signals(sequence)
    return table


def _signals(sequence: str) -> np.ndarray:
    text = sequence.upper().rstrip("*")
    counts = [
        *(motif.match(text) is not None for motif in _START),
        *(motif.search(text[-TAIL_LENGTH:]) is not None for motif in _END),
        *(len(motif.findall(text)) for motif in _INNER),
    ]
    return np.concatenate([*_stretches(_SCALES[:, residue_codes(text)]), np.log1p(counts)])


def _stretches(values: np.ndarray) -> list[np.ndarray]:
    """From scales by residues: the most extreme windows, the make-up of the leader, and membrane helices."""
    length = values.shape[1]
    totals = np.zeros((len(values), length + 1), np.float32)
    np.cumsum(values, axis=1, out=totals[:, 1:])

    def windows(width: int) -> np.ndarray:
        width = min(width, length)
        return (totals[:, width:] - totals[:, :-width]) / width

    short, long, helices = windows(9), windows(50), windows(19)[HYDROPHOBIC]
    bounds = np.minimum(LEADER_STRETCHES, length)
    leader = np.diff(totals[:ORDERED, bounds]) / np.maximum(np.diff(bounds), 1)
    core, in_membrane = short[HYDROPHOBIC, :LEADER_LENGTH], helices > MEMBRANE_HYDROPATHY
    helix_count = in_membrane[0] + np.count_nonzero(in_membrane[1:] > in_membrane[:-1])
    # Presequences of mitochondria and plastids have hardly any acidic residue.
    before_acidic = np.searchsorted(totals[ACIDIC, : LEADER_STRETCHES[-1]], [1, 3])
    single = [
        *(core.max(), core.argmax() / LEADER_LENGTH),
        *(helices[LEADER_LENGTH:].max(initial=0), helices[-15:].max(), helices.argmax() / len(helices)),
        np.mean(long[ORDERED] < DISORDER),
        windows(5)[BASIC].max(),
    ]
    return [
        *(short.max(axis=1), long.max(axis=1), long[[HYDROPHOBIC, ORDERED]].min(axis=1), leader.ravel()),
        np.log1p([helix_count, in_membrane.sum(), *before_acidic]),
        np.array(single),
    ]


SIGNAL_COLUMNS = len(_signals("M"))
