"""The one identifier mapper: any name of a gene becomes that gene's canonical key."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.formats.annotations import Annotations
from genelore.formats.genes import gene_identifiers
from genelore.formats.identifiers import ALIAS, OR, PREVIOUS, SYMBOL, first_name
from genelore.formats.tables import find_column
from genelore.genes.spelling import own_key, symbols_behind_date, undecorated, without_isoform
from genelore.ledger import Ledger
from genelore.storage import load_arrays, save_arrays

HUMAN = "9606"


def _no_names() -> pd.DataFrame:
    return pd.DataFrame({"gene": [], "identifier": [], "rank": []}, dtype="str").astype({"rank": int})


@dataclass(frozen=True, eq=False)
class GeneMapper:
    """`names` has `gene identifier rank`. Ids beat approved symbols, then previous symbols, then aliases.

    Letter case only settles ties, as between the fly's dl and Dl. A name that fits two genes equally well
    matches neither. `GeneMapper()` knows no gene.
    """

    names: pd.DataFrame = field(default_factory=_no_names)
    taxon: str = ""

    @classmethod
    def from_annotations(cls, annotations: Annotations) -> "GeneMapper":
        """Keys are the ids of the annotation file."""
        return cls(_tidy(annotations.identifiers), annotations.taxon)

    @classmethod
    def from_genes(cls, table: pd.DataFrame) -> "GeneMapper":
        """Keys are the table's `gene` column."""
        return cls(_tidy(gene_identifiers(table)), HUMAN if find_column(table, "hgncid") else "")

    def extended(self, id_map: pd.DataFrame) -> "GeneMapper":
        """Learn an id map's names. An entry that is none of the known genes becomes a gene of its own."""
        names = _tidy(id_map)
        found = self._look_up(names["identifier"])
        genes = names["gene"].map(_anchors(names, found)).astype("str").fillna(own_key(names["gene"]))
        # The map never takes an id or a symbol from a gene, but it may settle one that two genes share.
        firm = found["rank"] <= SYMBOL
        ranks = names["rank"].mask(firm & (names["rank"] <= SYMBOL), found["rank"] - 1)
        learnt = names.assign(gene=genes, rank=ranks.astype(int))[~(firm & found["gene"].notna())]
        return replace(self, names=pd.concat([self.names, learnt], ignore_index=True))

    @cached_property
    def genes(self) -> np.ndarray:
        return np.asarray(self.names["gene"].unique(), dtype=object)

    def resolve(self, ids: Iterable[str], ledger: Ledger) -> np.ndarray:
        """The key of each id, or None. An id may be followed, after tabs, by others to fall back on."""
        return self.match(ids, ledger)[0]

    def match(self, ids: Iterable[str], ledger: Ledger) -> tuple[np.ndarray, np.ndarray]:
        """As `resolve`, and how indirect each match is: 0 for a row's own id or approved symbol."""
        codes, distinct = pd.factorize(_as_text(ids))
        spellings = pd.Series(distinct, dtype="str")
        tried = undecorated(spellings.str.split(OR).explode().astype("str"))
        found = self._look_up(tried).assign(place=tried.groupby(level=0).cumcount().to_numpy())
        found["distance"] = 2 * (found["rank"] - SYMBOL).clip(lower=0) + (found["place"] > 0)
        best = found.dropna()
        best = best[~best.index.duplicated()].reindex(spellings.index)
        ambiguous = found["rank"].notna().groupby(level=0).any() & best["gene"].isna()
        self._account(first_name(spellings), best, ambiguous, ledger)
        return best["gene"].to_numpy(object, na_value=None)[codes], best["distance"].to_numpy(float)[codes]

    def symbols(self, genes: Iterable[str]) -> np.ndarray:
        """The approved symbol of each key, or the key itself."""
        symbols = self.names[self.names["rank"] == SYMBOL].drop_duplicates("gene").set_index("gene")
        keys = _as_text(genes)
        return keys.map(symbols["identifier"]).astype("str").fillna(keys).to_numpy(object)

    def save(self, path: Path | str) -> None:
        save_arrays({"taxon": self.taxon, **{name: self.names[name].to_numpy() for name in self.names}}, path)

    @classmethod
    def load(cls, path: Path | str) -> "GeneMapper":
        saved = load_arrays(path)
        taxon = saved.pop("taxon")
        return cls(pd.DataFrame(saved).astype({"gene": "str", "identifier": "str"}), taxon)

    @cached_property
    def _indexes(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """By upper-case name; and, for the names that this leaves ambiguous, by exact spelling."""
        names = self.names.assign(upper=self.names["identifier"].str.upper())
        loose = _settle(names, "upper")
        best = loose.reindex(names["upper"]).set_axis(names.index)
        return loose, _settle(names[best["gene"].isna() & (best["rank"] == names["rank"])], "identifier")

    def _look_up(self, names: pd.Series) -> pd.DataFrame:
        """`gene` and `rank` of undecorated names. An ambiguous name has a rank but no gene."""
        loose, exact = self._indexes
        upper = names.str.upper()
        upper = upper.where(loose.index.get_indexer(upper) >= 0, without_isoform(upper))
        found = loose.reindex(upper).set_axis(names.index)
        return found.assign(
            gene=found["gene"].where(found["gene"].notna(), exact["gene"].reindex(names).array)
        )

    def _account(self, ids: pd.Series, best: pd.DataFrame, ambiguous: pd.Series, ledger: Ledger) -> None:
        matched = best["gene"].notna()
        ledger.count("ids matched", matched.sum())
        for what, chosen in {
            "ids matched through a previous symbol": best["rank"] == PREVIOUS,
            "ids matched through an alias": best["rank"] == ALIAS,
            "ids matched through another id on their row": best["place"] > 0,
        }.items():
            shown = ids[chosen].head()
            symbols = self.symbols(best["gene"][shown.index])
            ledger.count(what, chosen.sum(), map("{} -> {}".format, shown, symbols))
        ledger.count("ambiguous ids not matched", ambiguous.sum(), ids[ambiguous])
        unknown = ids[~matched & ~ambiguous]
        dates = {text: guess for text in unknown.tolist() if (guess := symbols_behind_date(text)) is not None}
        ledger.count(
            "ids that a spreadsheet turned into dates, not matched",
            len(dates),
            (f"{date} (was {' or '.join(guess) or 'a symbol'}?)" for date, guess in dates.items()),
        )
        if len(self.names):  # otherwise every id is unknown, which is no news
            unknown = unknown[~unknown.isin(dates)]
            ledger.count("unknown ids", len(unknown), unknown)


def _as_text(ids: Iterable[str]) -> pd.Series:
    values = ids if isinstance(ids, pd.Series | np.ndarray) else list(ids)
    return pd.Series(values, dtype="str").fillna("").reset_index(drop=True)


def _tidy(names: pd.DataFrame) -> pd.DataFrame:
    names = names.assign(identifier=undecorated(names["identifier"]))
    return names[names["identifier"] != ""].drop_duplicates(ignore_index=True)


def _anchors(names: pd.DataFrame, found: pd.DataFrame) -> pd.Series:
    """The known gene of each id map entry: where its best names point, unless another entry's are better."""
    links = pd.DataFrame(
        {"entry": names["gene"], "gene": found["gene"], "rank": names["rank"] + found["rank"]}
    )
    # Two genes can share an alias, so one side must give the name as an id or a symbol.
    links = links[links["gene"].notna() & (np.minimum(names["rank"], found["rank"]) <= SYMBOL)]
    best = _settle(links, "entry").dropna()
    return best["gene"][best["rank"] == best.groupby("gene")["rank"].transform("min")]


def _settle(claims: pd.DataFrame, key: str) -> pd.DataFrame:
    """For each key, its best rank and the one gene that claims it at that rank, if there is just one."""
    best = claims[claims["rank"] == claims.groupby(key, sort=False)["rank"].transform("min")]
    best = best.drop_duplicates([key, "gene"])
    best = best.assign(gene=best["gene"].mask(best.duplicated(key, keep=False)))
    return best.drop_duplicates(key).set_index(key)[["gene", "rank"]]
