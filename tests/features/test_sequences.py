import numpy as np
import pytest
from Bio.SeqUtils.ProtParam import ProteinAnalysis
from made_up_evidence import mutated, protein

from genelore.features.evidence import Evidence, as_evidence
from genelore.features.paralogs import paralog_groups, shared_words
from genelore.features.sequences import AMINO_ACIDS, sequence_blocks


def descriptors(sequence):
    table = sequence_blocks([sequence])[""]
    return dict(zip(table.columns, table.values[0], strict=True))


def groups_of(sequences):
    return paralog_groups(
        shared_words(Evidence.of(np.arange(len(sequences)).astype(str), sequence_blocks(sequences)))
    )


def test_descriptors_agree_with_biopython():
    sequence = protein(np.random.default_rng(0))
    ours, theirs = descriptors(sequence), ProteinAnalysis(sequence)
    assert ours["mean_hydropathy"] == pytest.approx(theirs.gravy(), abs=1e-5)
    for residue in AMINO_ACIDS:
        assert ours[f"share_{residue}"] == pytest.approx(sequence.count(residue) / len(sequence))


def test_a_signal_peptide_shows_at_the_n_terminus():
    ours = descriptors("L" * 25 + "DE" * 50)
    assert (ours["n_terminus_aliphatic"], ours["c_terminus_acidic"], ours["c_terminus_aliphatic"]) == (
        1,
        1,
        0,
    )
    assert ours["n_terminus_max_hydropathy"] == pytest.approx(3.8)


def test_odd_sequences():
    sequence = protein(np.random.default_rng(0))
    table, words = sequence_blocks(
        [sequence, sequence.lower() + "*", "", "M", "XXUé" * 9, "QN" * 50]
    ).values()
    assert table.present.tolist() == [True, True, False, True, True, True]
    assert np.isfinite(table.values[table.present]).all() and np.array_equal(*table.values[:2])
    assert (words.values[[0]] != words.values[[1]]).nnz == 0 and words.values[2:].nnz == 0


def test_close_paralogs_share_a_group_and_strangers_do_not():
    rng = np.random.default_rng(0)
    originals = [protein(rng, 400) for _ in range(30)]
    groups = groups_of([*originals, *(mutated(rng, sequence, 0.3) for sequence in originals), "", ""])
    assert np.array_equal(groups[:30], groups[30:60]) and len(set(groups)) == 32


def test_shared_domains_do_not_chain_into_one_group():
    rng = np.random.default_rng(0)
    domains = [protein(rng) for _ in range(61)]
    assert 2 <= np.bincount(groups_of([domains[n] + domains[n + 1] for n in range(60)])).max() <= 10


def test_no_groups_without_sequences():
    assert paralog_groups(shared_words(as_evidence(np.eye(3)))) is None
