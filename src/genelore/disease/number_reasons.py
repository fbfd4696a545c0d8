"""What a gene's numbers add to a linear score, as facts that can be cited: a column and its value."""

import re
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import block_diag

from genelore.disease.design import TABLES_COMBINED, Design
from genelore.features.evidence import Block

# gnomAD's constraint columns, under their names in versions 2 and 4.
CONSTRAINT_NAMES = {
    r"oe_lof_upper|lof\.oe_ci\.upper|loeuf": "LOEUF",
    r"(lof\.)?pli": "pLI",
    r"mis_z|mis\.z_score": "missense Z",
    r"lof_z|lof\.z_score": "loss-of-function Z",
    r"syn_z|syn\.z_score": "synonymous Z",
}
VARIANTS = {"lof": "loss-of-function", "mis": "missense", "syn": "synonymous"}
MEASURES = {"obs": "observed", "exp": "expected", "oe": "observed/expected"}
USUALLY_CITED = ("LOEUF", "missense Z")
ALIKE = 0.7  # Columns that correlate this much say one thing.
GENES_FOR_CORRELATION = 2000


class NumberFacts:
    """The facts that one source's columns of the design stand for. This one is the source as a whole."""

    def __init__(self, source: str, block: Block, columns: pd.DataFrame, encoded: np.ndarray) -> None:
        """`block` holds all genes of the design, and `encoded` their values in these `columns` of it."""
        self.source, self.block, self.encoded = source, block, encoded
        self.places = columns["place"].unique()  # of the block's columns

    @cached_property
    def alike(self) -> np.ndarray:
        """Facts by facts: whether the two say the same."""
        return np.ones((1, 1), bool)

    def gains(self, values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """Genes by facts, from their encoded values and the weight that each has for the gene."""
        return (values * slopes).sum(axis=1, keepdims=True)

    def measured(self, block: Block, rows: np.ndarray) -> np.ndarray:
        """Genes by facts: whether there is a value to cite."""
        return block.present[rows, None]

    def preferred(self, block: Block, rows: np.ndarray) -> np.ndarray:
        """Genes by facts: those that should speak for their like."""
        return np.zeros((len(rows), 1), bool)

    def phrases(self, block: Block, rows: np.ndarray, facts: np.ndarray) -> list[str]:
        return [f"its {self.source} embedding"] * len(rows)


class CountFacts(NumberFacts):
    """How many terms, domains or partners a gene has. Well studied genes have more."""

    def phrases(self, block: Block, rows: np.ndarray, facts: np.ndarray) -> list[str]:
        counts = np.diff(sparse.csr_array(block.values).indptr)[rows]
        wording = {"terms": "{} {} term{}", "network": "{} {} partner{}"}.get(block.kind, "{} {} hit{}")
        return [wording.format(count, self.source, "s" * (count != 1)) for count in counts.tolist()]


class ColumnFacts(NumberFacts):
    """Each column of a table, with how unusual its value is: `LOEUF 0.12 (lowest 3% of genes)`."""

    @cached_property
    def alike(self) -> np.ndarray:
        return np.abs(self._correlations) >= ALIKE

    def gains(self, values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        return values * slopes

    def measured(self, block: Block, rows: np.ndarray) -> np.ndarray:
        return ~np.isnan(block.values[rows][:, self.places])

    def preferred(self, block: Block, rows: np.ndarray) -> np.ndarray:
        return np.tile([usual_name(name) in USUALLY_CITED for name in self._names], (len(rows), 1))

    def phrases(self, block: Block, rows: np.ndarray, facts: np.ndarray) -> list[str]:
        phrases = np.empty(len(rows), object)
        for fact in np.unique(facts):
            name, values = self._names[fact], block.values[rows[facts == fact], self.places[fact]]
            known = usual_name(name)
            opening, table = (known, "") if known else (f"{name} =", f"{self.source}, ")
            standings = standing(values, self._sorted_columns[fact])
            phrases[facts == fact] = [
                f"{opening} {value} ({table}{where})"
                for value, where in zip(self._spelt(values), standings, strict=True)
            ]
        return list(phrases)

    @cached_property
    def _correlations(self) -> np.ndarray:
        """Of the last of the design's columns, one for each of the table's."""
        step = max(len(self.encoded) // GENES_FOR_CORRELATION, 1)
        values = self.encoded[::step, -len(self.places) :]
        values = values - values.mean(axis=0)
        values /= np.maximum(np.linalg.norm(values, axis=0), 1e-12)
        correlations = values.T @ values
        np.fill_diagonal(correlations, 1)
        return correlations

    @cached_property
    def _names(self) -> list[str]:
        """As in the user's file, also where the table was put on a log scale."""
        return [re.sub(r"^log2\((.*) \+ 1\)$", r"\1", name) for name in self.block.columns[self.places]]

    @cached_property
    def _sorted_columns(self) -> np.ndarray:
        return np.sort(self.block.values[:, self.places].T)

    def _spelt(self, values: np.ndarray) -> list[str]:
        is_logged = self._names[0] != self.block.columns[self.places[0]]
        values = np.exp2(values, dtype=float) - 1 if is_logged else values
        return [f"{value:.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}" for value in values.tolist()]


class ProfileFacts(ColumnFacts):
    """Columns on one scale, such as tissues: each against the gene's others, and last the gene's level in all."""

    @cached_property
    def alike(self) -> np.ndarray:
        return block_diag(self._correlations >= ALIKE, True)

    def gains(self, values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        (ranks, profile), (of_ranks, of_profile) = np.hsplit(values, 2), np.hsplit(slopes, 2)
        level = ranks.mean(axis=1, keepdims=True)
        by_column = (ranks - level) * of_ranks + profile * of_profile
        return np.hstack([by_column, level * of_ranks.sum(axis=1, keepdims=True)])

    def measured(self, block: Block, rows: np.ndarray) -> np.ndarray:
        by_column = super().measured(block, rows)
        return np.column_stack([by_column, by_column.any(axis=1)])

    def preferred(self, block: Block, rows: np.ndarray) -> np.ndarray:
        highest = np.nan_to_num(block.values[rows][:, self.places], nan=-np.inf).argmax(axis=1)
        return highest[:, None] == np.arange(len(self.places) + 1)

    def phrases(self, block: Block, rows: np.ndarray, facts: np.ndarray) -> list[str]:
        table = block.values[rows][:, self.places]
        medians = _medians(table)
        values = np.column_stack([table, medians])[np.arange(len(rows)), facts]
        is_highest = (values == np.fmax.reduce(table, axis=1)) & (values > medians)
        levels = np.select(
            [is_highest, values > medians, values < medians], ["highest", "high", "low"], "average"
        )
        standings = standing(medians, self._sorted_medians)
        described = zip(
            facts.tolist(), levels.tolist(), self._spelt(values), self._spelt(medians), standings, strict=True
        )
        return [
            f"{self.source} median {median} ({where})"
            if fact == len(self.places)
            else f"{level} in {self._names[fact]} ({self.source} {value}, median {median})"
            for fact, level, value, median, where in described
        ]

    @cached_property
    def _sorted_medians(self) -> np.ndarray:
        return np.sort(_medians(self.block.values[:, self.places]))


def number_facts(design: Design) -> list[tuple[NumberFacts, np.ndarray]]:
    """For each source of plain numbers, its facts and its places among the dense columns."""
    columns, found = design.dense_columns.reset_index(drop=True), []
    columns = columns[columns["source"] != TABLES_COMBINED]
    sources = columns["source"].mask(columns["kind"] == "count", columns["name"])
    for source, own in columns.groupby(sources, sort=False):
        kind = {"count": CountFacts, "table": ColumnFacts}.get(own["kind"].iloc[0], NumberFacts)
        kind = ProfileFacts if own["place"].duplicated().any() else kind
        encoded = design.all_genes.dense[:, own.index[0] : own.index[-1] + 1]
        facts = kind(str(source), design.evidence.blocks[str(source)], own, encoded)
        found.append((facts, own.index.to_numpy()))
    return found


def usual_name(column: str) -> str:
    """What geneticists call a column of gnomAD's, or "" for any other."""
    for pattern, name in CONSTRAINT_NAMES.items():
        if re.fullmatch(pattern, column, re.IGNORECASE):
            return name
    if parts := re.fullmatch(r"(obs|exp|oe)_(lof|mis|syn)(?:_(lower|upper))?", column):
        bound = f"{parts[3]} bound of " if parts[3] else ""
        return f"{bound}{MEASURES[parts[1]]} {VARIANTS[parts[2]]} variants"
    return ""


def standing(values: np.ndarray, of_all_genes: np.ndarray) -> list[str]:
    """The end that each value is nearer to, and the share of genes as far out. `of_all_genes` is sorted."""
    measured = of_all_genes[~np.isnan(of_all_genes)]
    as_low = np.searchsorted(measured, values, "right")
    as_high = len(measured) - np.searchsorted(measured, values, "left")
    percents = np.ceil(100 * np.minimum(as_low, as_high) / len(measured)).clip(min=1).astype(int)
    ends = np.where(as_low < as_high, "lowest", "highest")
    return [
        f"{end} {percent}% of genes" for end, percent in zip(ends.tolist(), percents.tolist(), strict=True)
    ]


def _medians(table: np.ndarray) -> np.ndarray:
    """Of each row's values that are not missing. Many times quicker than `np.nanmedian`."""
    ordered, last = np.sort(table, axis=1), np.maximum((~np.isnan(table)).sum(axis=1) - 1, 0)
    rows = np.arange(len(table))
    return (ordered[rows, last // 2] + ordered[rows, (last + 1) // 2]) / 2
