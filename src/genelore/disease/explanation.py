"""Why a linear model scores a gene as it does: each piece of evidence adds its value times its weight."""

from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from genelore.disease.design import Design
from genelore.disease.design_matrix import scaled
from genelore.disease.number_reasons import NumberFacts, number_facts, values_and_slopes
from genelore.features.evidence import Evidence

SHOWN = 3
IN_HEADLINE, OF_ONE_KIND_IN_HEADLINE = 4, 2
LEAST_GAIN, NEGLIGIBLE_GAIN = 0.005, 0.001
HEADINGS = {"terms": "terms", "domains": "domains", "network": "partners"}
SYNONYM_SHARE = 0.4  # A term with this much of an ancestor's genes says about the same.
PREFERENCE = 4  # A preferred fact speaks for its like unless one of them adds this many times as much.


class Explainer:
    """Puts any weights of a design's columns into words."""

    def __init__(self, design: Design) -> None:
        self.design, columns = design, design.sparse_columns
        self.names = columns["name"].to_numpy(object)
        self.of_heading = {
            heading: (columns["kind"] == kind).to_numpy() for kind, heading in HEADINGS.items()
        }
        self.synonyms = _synonyms(design)
        self.facts = number_facts(design)
        self.sources = pd.Index(list(design.evidence.blocks))
        self.in_source = self.sources.get_indexer(columns["source"])[:, None] == np.arange(len(self.sources))
        self.average = design.all_genes.mean()[: len(columns)]

    def table(self, evidence: Evidence, weights: np.ndarray) -> pd.DataFrame:
        """For each selected gene: `reasons terms domains partners numbers sources`."""
        pieces, by_source = self.pieces(evidence, weights)
        by_heading = {name: pieces[pieces["heading"] == name] for name in (*HEADINGS.values(), "numbers")}
        headline = pd.concat(_largest(each, OF_ONE_KIND_IN_HEADLINE) for each in by_heading.values())
        headline = _largest(headline, IN_HEADLINE)
        phrases = headline["phrase"].mask(
            headline["heading"] == "partners", "partner of " + headline["phrase"]
        )
        rows, sources = np.nonzero(by_source >= LEAST_GAIN)
        lifts = pd.DataFrame({"row": rows, "phrase": self.sources[sources], "gain": by_source[rows, sources]})
        table = {"reasons": _listed(headline["row"], phrases, len(evidence))}
        for name, each in (by_heading | {"sources": _largest(lifts, SHOWN)}).items():
            table[name] = _listed(each["row"], each["phrase"] + _as_text(each["gain"]), len(evidence))
        return pd.DataFrame(table)

    def pieces(self, evidence: Evidence, weights: np.ndarray) -> tuple[pd.DataFrame, np.ndarray]:
        """Each gene's strongest pieces of evidence, and genes by what each of `sources` adds as a whole.

        A piece is `row heading source place gain phrase`, with a `place` as in the design's columns, or -1.
        """
        matrix, (of_sparse, of_dense) = self.design.matrix(evidence), np.split(weights, [len(self.names)])
        weights_by_source = of_sparse[:, None] * self.in_source
        by_source = matrix.sparse @ weights_by_source - self.average @ weights_by_source
        parts = [self._memberships(matrix.sparse, of_sparse, heading) for heading in self.of_heading]
        values, slopes = values_and_slopes(self.design, matrix.dense, of_dense)
        gains = {}
        for facts, columns in self.facts:
            gains[facts] = facts.gains(values[:, columns], slopes[:, columns])
            by_source[:, self.sources.get_loc(facts.source)] += gains[facts].sum(axis=1)
        pieces = pd.concat([*parts, _numbers(evidence, gains)], ignore_index=True).astype({"phrase": "str"})
        return pieces.assign(phrase=pieces["phrase"].str.replace("; ", ", ")), by_source

    def _memberships(self, values: sparse.csr_array, weights: np.ndarray, heading: str) -> pd.DataFrame:
        gains = scaled(values, weights * self.of_heading[heading]).tocoo()
        found = _largest(strongest(gains, self.synonyms, gains.data), SHOWN)
        named = self.design.columns.take(found.pop("column")).set_axis(found.index)
        return found.assign(
            heading=heading, source=named["source"], place=named["place"], phrase=named["name"]
        )


explainer_of = lru_cache(maxsize=1)(Explainer)


def _numbers(evidence: Evidence, gains: dict[NumberFacts, np.ndarray]) -> pd.DataFrame:
    """The pieces among the facts of all sources, whose `gains` are genes by facts."""
    found = []
    for facts, of_facts in gains.items():
        block = evidence.blocks[facts.source]
        citable = of_facts * facts.measured(block, evidence.rows)
        priority = np.where(facts.preferred(block, evidence.rows), PREFERENCE * citable, citable)
        own = strongest(sparse.coo_array(citable), facts.alike, priority[citable != 0])
        found.append(own.assign(heading="numbers", source=facts.source))
    best = _largest(pd.concat(found, ignore_index=True), SHOWN)
    rows, chosen = evidence.rows[best["row"]], best.pop("column").to_numpy()
    places, phrases = np.empty(len(best), int), np.empty(len(best), object)
    for facts in gains:
        is_own = (best["source"] == facts.source).to_numpy()
        places[is_own] = np.append(facts.places, -1)[chosen[is_own]]
        phrases[is_own] = facts.phrases(evidence.blocks[facts.source], rows[is_own], chosen[is_own])
    return best.assign(place=places, phrase=phrases)


def strongest(
    gains: sparse.coo_array, alike: sparse.csr_array | np.ndarray, priority: np.ndarray
) -> pd.DataFrame:
    """`row column gain`: in turn each row's cell of highest `priority`, with the gains of the cells `alike` to it."""
    genes, left, found = gains.shape[0], np.abs(gains.data) >= NEGLIGIBLE_GAIN, []
    rows, columns, data = gains.row, gains.col, gains.data
    for _ in range(SHOWN + 1):  # One more, since a cell's like may cancel its gain.
        rows, columns, data, priority = rows[left], columns[left], data[left], priority[left]
        highest, best = np.zeros(genes, priority.dtype), np.full(genes, -1)
        np.maximum.at(highest, rows, priority)
        is_best = priority == highest[rows]
        best[rows[is_best]] = columns[is_best]
        is_open = best[rows] >= 0
        is_merged = is_open & (alike[best[rows], columns] if len(rows) else False)
        total = np.bincount(rows[is_merged], data[is_merged], genes)
        shown = np.flatnonzero(total >= LEAST_GAIN)
        found.append((shown, best[shown], total[shown]))
        left = is_open & ~is_merged
    rows, columns, data = map(np.concatenate, zip(*found, strict=True))
    return pd.DataFrame({"row": rows, "column": columns, "gain": data})


def _synonyms(design: Design) -> sparse.csr_array:
    """Sparse columns by themselves: those of one name, and a term with each ancestor that holds few genes more."""
    columns = design.sparse_columns
    size, names = len(columns), pd.factorize(columns["name"])[0]
    named = sparse.csr_array((np.ones(size, bool), (np.arange(size), names)), (size, size))
    synonyms = named @ named.T
    if design.hierarchy is not None:
        terms = np.flatnonzero(columns["kind"] == "terms")
        places, holders = (
            columns["place"].to_numpy()[terms],
            np.bincount(design.all_genes.sparse.indices, None, size),
        )
        lower, upper = (terms[end] for end in design.hierarchy.ancestors[places][:, places].nonzero())
        is_close = holders[lower] >= SYNONYM_SHARE * holders[upper]
        close = sparse.csr_array((is_close, (lower, upper)), (size, size))
        synonyms = synonyms + close + close.T
    synonyms.sum_duplicates()
    return synonyms


def _largest(pieces: pd.DataFrame, most: int) -> pd.DataFrame:
    """Each row's pieces with the largest gains, in the order of the rows and then of the gains."""
    order = np.lexsort((-pieces["gain"].to_numpy(), pieces["row"].to_numpy()))
    rows = pieces["row"].to_numpy()[order]
    return pieces.take(order[np.arange(len(rows)) - np.searchsorted(rows, rows) < most]).reset_index(
        drop=True
    )


def _as_text(gains: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(gains.round(2))
    return pd.Series(pd.array([f" +{gain:.2f}" for gain in distinct], "str").take(codes), gains.index)


def _listed(rows: pd.Series, texts: pd.Series, genes: int) -> pd.Series:
    """For each gene, its texts joined. `rows` is sorted."""
    starts = np.searchsorted(rows, np.arange(genes + 1))
    lists = pa.ListArray.from_arrays(starts, pa.array(texts.tolist(), pa.string()))
    return pd.Series(pc.binary_join(lists, "; "), dtype="str")
