import numpy as np

from genelore.features.signals import END_MOTIFS, INNER_MOTIFS, START_MOTIFS, sorting_signals

MOTIFS = [*START_MOTIFS, *END_MOTIFS, *INNER_MOTIFS]


def motifs_in(sequence):
    counts = np.expm1(sorting_signals([sequence])[0, -len(MOTIFS) :]).round()
    return {name: count for name, count in zip(MOTIFS, counts, strict=True) if count}


def test_motifs_count_only_where_they_act():
    spacer = "Q" * 50
    assert motifs_in(f"MGSSKSQ{spacer}KDEL*") == {"myristoylation": 1, "lumen of the ER": 1}
    assert motifs_in(f"QMGSSKSQ{spacer}kdelnqt{spacer}NQSNPSQQQ") == {"N-glycosylation": 2}


def test_any_protein_gives_finite_numbers():
    random = np.random.default_rng(0)
    proteins = ["".join(random.choice(list("LLDKXUBZ"), length)) for length in range(1, 120)]
    assert np.isfinite(sorting_signals(proteins)).all()
