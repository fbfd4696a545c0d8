"""The reasons for any gene and term, put together from the gene's links."""

from collections import defaultdict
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
        ids = defaultdict(list)
        for pair, name in zip(genes["pair"].tolist(), self.linked_ids[genes["linked"]], strict=True):
            ids[pair].append(name)
        columns = {
            "supporting_genes": [LIST_MARK.join(ids[pair]) for pair in range(len(pairs))],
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
        closest = supporting.groupby(["pair", "source"]).head(MOST_NAMED)
        hows = self.kinds["how"].to_numpy(object)[closest["kind"]] + " " + closest["shared"].to_numpy(object)
        species = self.linked_species[closest["linked"]]
        names = self.linked_symbols[closest["linked"]] + np.where(species == "", "", " of " + species)
        named: dict[tuple[int, int], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for pair, source, how, name in zip(closest["pair"], closest["source"], hows, names, strict=True):
            named[pair, source][how.strip()].append(name)
        sentences, sources = [], adds.columns.tolist()
        for pair, added in enumerate(adds.to_numpy().tolist()):
            clauses = []
            for source in sorted(range(len(sources)), key=added.__getitem__, reverse=True):
                if added[source] >= LEAST_ADDED:
                    links = " | ".join(
                        f"{how}: {', '.join(genes)}" for how, genes in named[pair, source].items()
                    )
                    clauses.append(f"{sources[source]} +{added[source]:.2f} ({links})")
            sentences.append(LIST_MARK.join(clauses))
        return sentences
