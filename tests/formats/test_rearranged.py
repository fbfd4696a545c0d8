"""However a list, a table or a network is rearranged, it gives the same result or a refusal."""

import random

import numpy as np
import pandas as pd
import pytest
from input_files import knowing, read

from genelore.errors import InputError
from genelore.formats.associations import read_associations
from genelore.formats.matrices import read_matrix
from genelore.formats.networks import read_edges
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID, SYMBOL, identifiers
from genelore.ledger import Ledger

TRIALS = 40
# As in people, small numbers are Entrez ids of some gene, so row numbers and counts match by chance.
ENTREZ = np.random.default_rng(0).permutation([*range(1, 101), *range(5000, 9000, 40)])
GENES = pd.DataFrame({"symbol": [f"ZQ{place}" for place in range(200)], "entrez": ENTREZ.astype(str)})
MAPPER = GeneMapper.of(
    identifiers(GENES["symbol"], [(GENES["symbol"], SYMBOL), (GENES["entrez"], ID)]), fixed=True
)
NOTES = [
    lambda draw, row: draw.choice(["liver", "lung", "brain"]),
    lambda draw, row: f"batch_{row}x",
    lambda draw, row: draw.choice(["seen in 2 families", "see ZQ7, ZQ8", "", "type 1"]),
]


def named(draw, rows):
    return GENES[draw.choice(["symbol", "symbol", "entrez"])].iloc[rows].tolist()


def gene_list(draw):
    rows = draw.sample(range(200), draw.randint(5, 40))
    return pd.DataFrame({draw.choice(["gene", "x", "hits"]): named(draw, rows)}), {f"ZQ{row}" for row in rows}


def table(draw):
    rows = draw.sample(range(200), draw.randint(5, 40))
    number = draw.choice([lambda: draw.randint(0, 400), lambda: round(draw.gauss(0, 1), 2)])
    values = [[number(), number()] for _ in rows]
    frame = pd.DataFrame(values, columns=["heat", "cold"])
    frame.insert(0, draw.choice(["gene", "", "who"]), named(draw, rows))
    return frame, {f"ZQ{row}": sorted(numbers) for row, numbers in zip(rows, values, strict=True)}


def network(draw):
    pairs = {tuple(sorted(draw.sample(range(200), 2))) for _ in range(draw.randint(8, 60))}
    names = named(draw, list(range(200)))
    weight = draw.choice([None, lambda: draw.randint(150, 999), lambda: draw.randint(1, 99) / 100])
    edges = {pair: weight() if weight else 1 for pair in pairs}
    frame = pd.DataFrame([(names[a], names[b], weight) for (a, b), weight in edges.items()])
    frame.columns = draw.choice(
        [("source", "target", "weight"), ("Var1", "Var2", "value"), ("one", "other", "r")]
    )
    expected = {frozenset((f"ZQ{a}", f"ZQ{b}")): weight for (a, b), weight in edges.items()}
    return frame if weight else frame.iloc[:, :2], expected


def keys(spellings):
    return MAPPER.resolve(spellings, Ledger())


def read_list(folder, text):
    return set(keys(read(read_associations, folder, text, clues=knowing(MAPPER))[0]["gene"])) - {None}


def read_table(folder, text):
    matrix, _ = read(read_matrix, folder, text, clues=knowing(MAPPER))
    return dict(zip(keys(matrix.index), map(sorted, matrix.to_numpy().tolist()), strict=True))


def read_network(folder, text):
    edges, _ = read(read_edges, folder, text, clues=knowing(MAPPER))
    return dict(
        zip(
            map(frozenset, zip(keys(edges["first"]), keys(edges["second"]), strict=True)),
            edges["weight"],
            strict=True,
        )
    )


def rearranged(frame, draw):
    has_header = draw.random() < 0.7
    if draw.random() < 0.6:
        start = draw.randint(0, 1)
        # Under a header, the rows may have been filtered since they were numbered.
        step = draw.choice([1, 2]) if has_header else 1
        name = draw.choice([name for name in ("", "X", "index", "Unnamed: 0", "id") if name not in frame])
        frame.insert(0, name, range(start, start + step * len(frame), step))
    if draw.random() < 0.5:
        note = draw.choice(NOTES)
        frame["note"] = [note(draw, row) for row in range(len(frame))]
    if draw.random() < 0.5:
        frame = frame.iloc[draw.sample(range(len(frame)), len(frame))]
    if draw.random() < 0.5:
        frame = frame[draw.sample(list(frame), frame.shape[1])]
    return frame.to_csv(sep=draw.choice("\t,;"), index=False, header=has_header)


@pytest.mark.parametrize(
    ("make", "reader"), [(gene_list, read_list), (table, read_table), (network, read_network)]
)
def test_the_same_result_or_a_refusal(tmp_path, make, reader):
    refusals = 0
    for seed in range(TRIALS):
        draw = random.Random(seed)
        frame, expected = make(draw)
        text = rearranged(frame, draw)
        try:
            assert reader(tmp_path, text) == expected, f"seed {seed}:\n{text}"
        except InputError:
            refusals += 1
    assert refusals < TRIALS / 4
