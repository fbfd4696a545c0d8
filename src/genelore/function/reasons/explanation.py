"""The reasons for any gene and term, put together from the gene's links."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.matrices import values_at

LIST_MARK = "; "
MOST_SUPPORTING, MOST_NAMED = 10, 3
LEAST_ADDED = 0.005


@dataclass(frozen=True)
class Reasons:
    """`links` has `gene aspect linked kind weight strength shared`, by gene and aspect, the heaviest first.

    Its `kind` is a row of `kinds`, which has `source how measure`. Its `linked` is a row of the `linked_` arrays,
    which list the study's genes and then any of a reference.
    """

    links: pd.DataFrame
    kinds: pd.DataFrame
    linked_ids: np.ndarray
    linked_symbols: np.ndarray
    linked_species: np.ndarray
    linked_labels: sparse.csr_array
    lacks: np.ndarray
    """For each gene, the sources that have nothing on it."""

    def explain(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """`supporting_genes reasons lacks adds_SOURCE...` for rows of `gene term aspect score prior`."""
        pairs = pairs.reset_index(drop=True)
        links = self.links_of(pairs)
        adds = self.added_by_source(pairs, links)
        supporting = links[links["has_term"]]
        genes = supporting.drop_duplicates(["pair", "linked"]).groupby("pair").head(MOST_SUPPORTING)
        columns = {
            "supporting_genes": _joined(genes["pair"].tolist(), self.linked_ids[genes["linked"]], len(pairs)),
            "reasons": self._sentences(supporting, adds),
            "lacks": self.lacks[pairs["gene"]],
        }
        return pd.DataFrame(columns, dtype="str").join(adds.round(4).add_prefix("adds_"))

    def links_of(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Each pair's links, heaviest first, with its position as `pair`, their `source`, and `has_term`."""
        asked = pairs[["gene", "aspect", "term"]].assign(pair=np.arange(len(pairs)))
        links = asked.merge(self.links[self.links["gene"].isin(asked["gene"])], on=["gene", "aspect"])
        links = links.sort_values(["pair", "weight"], ascending=[True, False], kind="stable")
        has_term = values_at(self.linked_labels, links["linked"], links["term"])
        source = pd.factorize(self.kinds["source"])[0][links["kind"]]
        return links.assign(has_term=has_term, source=source)

    def added_by_source(self, pairs: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
        """Pairs by sources. Together they never claim more than the score has above the prior."""
        sources, prior = self.kinds["source"].unique(), pairs["prior"].to_numpy()
        adds = np.zeros((len(pairs), len(sources)))
        votes = links["weight"] * (links["has_term"] - prior[links["pair"]])
        np.add.at(adds, (links["pair"], links["source"]), votes.to_numpy())
        adds = adds.clip(min=0)
        excess, claimed = (pairs["score"].to_numpy() - prior).clip(min=0), adds.sum(axis=1)
        scale = np.divide(excess, claimed, out=np.ones(len(pairs)), where=claimed > excess)
        return pd.DataFrame(adds * scale[:, None], columns=sources)

    def _sentences(self, supporting: pd.DataFrame, adds: pd.DataFrame) -> list[str]:
        """Such as `ppi +0.41 (partner: RAD51, RAD59); pfam +0.12 (shared domain Rad52 (PF04098): RAD59)`."""
        named = supporting.assign(adds=adds.to_numpy()[supporting["pair"], supporting["source"]])
        named = named[named["adds"] >= LEAST_ADDED].groupby(["pair", "source"]).head(MOST_NAMED)
        named = named.sort_values("adds", ascending=False, kind="stable")
        sources = adds.columns.to_numpy(object)[named["source"]]
        hows = self.kinds["how"].to_numpy(object)[named["kind"]] + " " + named["shared"].to_numpy(object)
        species = self.linked_species[named["linked"]]
        names = self.linked_symbols[named["linked"]] + np.where(species == "", "", " of " + species)
        genes: dict[tuple[int, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        rows = zip(named["pair"].tolist(), sources, named["adds"].tolist(), hows, names, strict=True)
        for pair, source, added, how, name in rows:
            genes[pair, f"{source} +{added:.2f}"][how.strip()].append(name)
        clauses = [
            f"{heading} ({' | '.join(how + ': ' + ', '.join(linked) for how, linked in by_how.items())})"
            for (_, heading), by_how in genes.items()
        ]
        return _joined([pair for pair, _ in genes], clauses, len(adds))


def _joined(pairs: list[int], texts: Iterable[str], count: int) -> list[str]:
    """For each of `count` pairs, its texts as one list."""
    lists: list[list[str]] = [[] for _ in range(count)]
    for pair, text in zip(pairs, texts, strict=True):
        lists[pair].append(text)
    return list(map(LIST_MARK.join, lists))
