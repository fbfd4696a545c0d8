"""Why a linear model scores a gene as it does: each piece of evidence adds its value times its weight."""

from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from genelore.disease.design import Design
from genelore.disease.design_matrix import scaled
from genelore.disease.number_gains import values_and_slopes
from genelore.disease.number_reasons import NumberFacts, number_facts
from genelore.features.evidence import Evidence

SHOWN = 3
IN_HEADLINE, OF_ONE_KIND_IN_HEADLINE = 4, 2
LEAST_GAIN, NEGLIGIBLE_GAIN = 0.005, 0.001
HEADINGS = {"terms": "terms", "domains": "domains", "network": "partners"}
SYNONYM_SHARE = 0.4  # A term with this much of an ancestor's genes says about the same.
PREFERENCE = 4  # A preferred fact speaks for its like unless one of them adds this many times as much.

# A piece of one gene's evidence. `source` is a place in `Explainer.sources`, and `place` is as in the design's
# columns, or -1 where the piece names no one column. Data frames would take several times as long for one patient.
PIECE = np.dtype([("row", int), ("source", int), ("place", int), ("gain", float), ("phrase", object)])


class Explainer:
    """Puts any weights of a design's columns into words."""

    def __init__(self, design: Design) -> None:
        self.design, columns = design, design.sparse_columns
        self.sources = list(design.evidence.blocks)
        self.source_of_column = pd.Index(self.sources).get_indexer(columns["source"])
        self.names, self.places = columns["name"].to_numpy(object), columns["place"].to_numpy()
        self.of_heading = {
            heading: (columns["kind"] == kind).to_numpy() for kind, heading in HEADINGS.items()
        }
        self.synonyms = _synonyms(design)
        self.facts = number_facts(design)
        self.average = design.all_genes.mean()[: len(columns)]

    def table(self, evidence: Evidence, weights: np.ndarray) -> pd.DataFrame:
        """For each selected gene: `reasons terms domains partners numbers sources`."""
        by_heading, by_source = self.pieces(evidence, weights)
        firsts = {heading: _largest(each, OF_ONE_KIND_IN_HEADLINE) for heading, each in by_heading.items()}
        firsts["partners"]["phrase"] = "partner of " + firsts["partners"]["phrase"]
        headline = _largest(np.concatenate(list(firsts.values())), IN_HEADLINE)
        rows, sources = np.nonzero(by_source >= LEAST_GAIN)
        lifts = _pieces(rows, sources, by_source[rows, sources])
        lifts["phrase"] = np.array(self.sources, object)[sources]
        table = {"reasons": _listed(headline, len(evidence), with_gains=False)}
        for heading, pieces in (by_heading | {"sources": _largest(lifts, SHOWN)}).items():
            table[heading] = _listed(pieces, len(evidence), with_gains=True)
        return pd.DataFrame(table)

    def pieces(self, evidence: Evidence, weights: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """By heading, each gene's strongest pieces; and genes by what each of `sources` adds as a whole."""
        matrix = self.design.matrix(evidence)
        of_sparse, of_dense = np.split(weights, [len(self.names)])
        is_of_source = self.source_of_column[:, None] == np.arange(len(self.sources))
        weights_by_source = of_sparse[:, None] * is_of_source
        by_source = matrix.sparse @ weights_by_source - self.average @ weights_by_source
        by_heading = {
            heading: self._memberships(scaled(matrix.sparse, of_sparse * is_own).tocoo())
            for heading, is_own in self.of_heading.items()
        }
        values, slopes = values_and_slopes(self.design, matrix.dense, of_dense)
        gains = {}
        for facts, columns in self.facts:
            gains[facts] = facts.gains(values[:, columns], slopes[:, columns])
            by_source[:, self.sources.index(facts.source)] += gains[facts].sum(axis=1)
        return by_heading | {"numbers": self._numbers(evidence, gains)}, by_source

    def _memberships(self, gains: sparse.coo_array) -> np.ndarray:
        pieces = _largest(_strongest(gains, self.synonyms, gains.data), SHOWN)
        columns = pieces["place"].copy()
        pieces["source"], pieces["phrase"] = self.source_of_column[columns], self.names[columns]
        pieces["place"] = self.places[columns]
        return pieces

    def _numbers(self, evidence: Evidence, gains: dict[NumberFacts, np.ndarray]) -> np.ndarray:
        """The pieces among the facts of all sources, whose `gains` are genes by facts."""
        found = []
        for facts, of_facts in gains.items():
            block = evidence.blocks[facts.source]
            citable = of_facts * facts.measured(block, evidence.rows)
            priority = np.where(facts.preferred(block, evidence.rows), PREFERENCE * citable, citable)
            found.append(_strongest(sparse.coo_array(citable), facts.alike, priority[citable != 0]))
            found[-1]["source"] = self.sources.index(facts.source)
        pieces = _largest(np.concatenate(found), SHOWN)
        for facts in gains:
            is_own = pieces["source"] == self.sources.index(facts.source)
            rows, chosen = evidence.rows[pieces["row"][is_own]], pieces["place"][is_own]
            pieces["phrase"][is_own] = facts.phrases(evidence.blocks[facts.source], rows, chosen)
            pieces["place"][is_own] = np.append(facts.places, -1)[chosen]
        return pieces


explainer_of = lru_cache(maxsize=1)(Explainer)


def _strongest(
    gains: sparse.coo_array, alike: sparse.csr_array | np.ndarray, priority: np.ndarray
) -> np.ndarray:
    """In turn, each row's cell of highest `priority`, with the gains of the cells `alike` to it, as pieces."""
    genes, found = gains.shape[0], [np.zeros(0, PIECE)]
    rows, columns, data = gains.row, gains.col, gains.data
    left = np.abs(data) >= NEGLIGIBLE_GAIN
    for _ in range(SHOWN + 1):  # One more, since a cell's like may cancel its gain.
        rows, columns, data, priority = rows[left], columns[left], data[left], priority[left]
        if not len(rows):
            break
        highest, best = np.zeros(genes, priority.dtype), np.full(genes, -1)
        np.maximum.at(highest, rows, priority)
        is_best = priority == highest[rows]
        best[rows[is_best]] = columns[is_best]
        is_open = best[rows] >= 0
        is_merged = is_open & alike[best[rows], columns]
        total = np.bincount(rows[is_merged], data[is_merged], genes)
        shown = np.flatnonzero(total >= LEAST_GAIN)
        found.append(_pieces(shown, best[shown], total[shown]))
        left = is_open & ~is_merged
    return np.concatenate(found)


def _synonyms(design: Design) -> sparse.csr_array:
    """Sparse columns by themselves: those of one name, and a term with each ancestor that holds few genes more."""
    columns = design.sparse_columns
    size, names = len(columns), pd.factorize(columns["name"])[0]
    named = sparse.csr_array((np.ones(size, bool), (np.arange(size), names)), (size, size))
    synonyms = named @ named.T
    if design.hierarchy is not None:
        terms, holders = np.flatnonzero(columns["kind"] == "terms"), design.all_genes.holders()
        places = columns["place"].to_numpy()[terms]
        lower, upper = (terms[end] for end in design.hierarchy.ancestors_of(places)[:, places].nonzero())
        close = sparse.csr_array(
            (holders[lower] >= SYNONYM_SHARE * holders[upper], (lower, upper)), (size, size)
        )
        synonyms = synonyms + close + close.T
    synonyms.sum_duplicates()
    return synonyms


def _pieces(rows: np.ndarray, places: np.ndarray, gains: np.ndarray) -> np.ndarray:
    pieces = np.zeros(len(rows), PIECE)
    pieces["row"], pieces["place"], pieces["gain"] = rows, places, gains
    return pieces


def _largest(pieces: np.ndarray, most: int) -> np.ndarray:
    """Each row's pieces with the largest gains, in the order of the rows and then of the gains."""
    order = np.lexsort((-pieces["gain"], pieces["row"]))
    rows = pieces["row"][order]
    return pieces[order[np.arange(len(rows)) - np.searchsorted(rows, rows) < most]]


def _listed(pieces: np.ndarray, genes: int, with_gains: bool) -> pd.Series:
    """For each gene, its pieces in one text. They are in the order of the rows."""
    texts = pc.replace_substring(pa.array(pieces["phrase"], pa.string()), "; ", ", ")
    if with_gains:
        codes, distinct = pd.factorize(pieces["gain"].round(2))
        gains = pa.array([f"{gain:.2f}" for gain in distinct.tolist()], pa.string())
        texts = pc.binary_join_element_wise(texts, gains.take(codes), " +")
    lists = pa.ListArray.from_arrays(np.searchsorted(pieces["row"], np.arange(genes + 1)), texts)
    return pd.Series(pc.binary_join(lists, "; "), dtype="str")
