"""The one identifier mapper: any name of a gene becomes that gene's canonical key."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.genes.accounting import account_for_matches
from genelore.genes.names import ID, OR, PREVIOUS, PRODUCT, SYMBOL, among, looked_up, split_spellings
from genelore.genes.spelling import SEVERAL_NAMES, undecorated, without_isoform
from genelore.ledger import Ledger

NAME_COLUMNS = {"gene": "str", "identifier": "str", "rank": int, "listed": bool}


def _no_names() -> pd.DataFrame:
    return pd.DataFrame(columns=list(NAME_COLUMNS)).astype(NAME_COLUMNS)


@dataclass(frozen=True, eq=False)
class GeneMapper:
    """Ids beat approved symbols, then previous symbols, then aliases: a lower `rank` is surer.

    Letter case only settles ties, as between the fly's dl and Dl. A name that fits two genes equally well
    matches neither. `GeneMapper()` knows no gene.
    """

    names: pd.DataFrame = field(default_factory=_no_names)
    """`gene identifier rank listed`. A listed name is from the file that defines the genes; others were learnt."""
    taxon: str = ""
    fixed: bool = False
    """Whether the listed genes are surely distinct, as in HGNC. Annotations may list isoforms instead."""

    @classmethod
    def of(cls, identifiers: pd.DataFrame, taxon: str = "", fixed: bool = False) -> "GeneMapper":
        """Keys are the `gene` column of a table of identifiers (see `genes.names`)."""
        names = tidy(identifiers)
        names = names.assign(rank=names["kind"].clip(lower=ID), listed=True)
        return cls(names[list(NAME_COLUMNS)], taxon, fixed)

    @cached_property
    def genes(self) -> pd.Index:
        return pd.Index(self.names["gene"].unique(), dtype="str")

    @cached_property
    def listed_genes(self) -> pd.Index:
        return pd.Index(self.names["gene"][self.names["listed"]].unique(), dtype="str")

    @cached_property
    def approved_symbols(self) -> pd.Series:
        """By key, for the genes that have one."""
        symbols = self.names[self.names["rank"] == SYMBOL].drop_duplicates("gene")
        return symbols.set_index("gene")["identifier"]

    def symbols(self, genes: Iterable[str]) -> np.ndarray:
        """The approved symbol of each key, or the key itself."""
        keys = as_text(genes)
        return looked_up(keys, self.approved_symbols).fillna(keys).to_numpy(object)

    def resolve(self, spellings: Iterable[str], ledger: Ledger) -> np.ndarray:
        """The key of each name or spelling (see `genes.names`), or None."""
        codes, distinct = pd.factorize(as_text(spellings))
        matches = self.match(pd.Series(distinct, dtype="str"))
        account_for_matches(matches, self.approved_symbols, ledger)
        return matches["gene"].to_numpy(object, na_value=None)[codes]

    def match(self, spellings: pd.Series) -> pd.DataFrame:
        """For each spelling, whose labels must be distinct:

        | column | content |
        |---|---|
        | spelling, gene | the key is missing if there is none, or no single one |
        | rank | of the name that decided; also set where that name is ambiguous |
        | distance | how indirect the match is: 0 through the row's own id or approved symbol |
        | rivals | where a row's ids and symbols name different genes, which names which |
        """
        names = split_spellings(spellings)
        names["identifier"] = undecorated(names["identifier"])
        names[["gene", "rank"]] = self.look_up(names["identifier"])
        names["is_fallback"] = names["kind"] >= PREVIOUS
        claims = names.dropna(subset="gene")
        claims = claims[~self._is_overruled(claims)]
        best = _best_claims(claims).reindex(spellings.index)
        names["is_unknown"] = names["gene"].isna() & ~names["is_fallback"]
        by_row = names.groupby(level=0).agg({"rank": "min", "is_unknown": "any"})
        rank = best["rank"].fillna(by_row["rank"])
        is_second_best = best["is_fallback"].eq(True) | (by_row["is_unknown"] & (rank > ID))
        if self.fixed:  # Genes were merged since: the row of the one that kept its symbol is the better.
            has_symbol = spellings.index.isin(claims.index[claims["rank"] == SYMBOL])
            is_second_best |= (best["kind"] == PRODUCT) & ~has_symbol
        distance = 2 * (rank - SYMBOL).clip(lower=0) + is_second_best
        columns = {"gene": best["gene"], "rank": rank, "distance": distance, "rivals": self._rivals(claims)}
        return pd.DataFrame({"spelling": spellings, **columns}, index=spellings.index)

    def look_up(self, names: pd.Series) -> pd.DataFrame:
        """`gene` and `rank` of undecorated names. An ambiguous name has a rank but no gene."""
        found = self._look_up_whole(names.reset_index(drop=True))
        is_compound = found["rank"].isna() & names.str.contains(SEVERAL_NAMES).to_numpy()
        if is_compound.any():
            found[is_compound] = self._look_up_parts(names.reset_index(drop=True)[is_compound])
        return found.set_axis(names.index)

    def save(self, path: Path | str) -> None:
        names = self.names.astype(NAME_COLUMNS)
        names.attrs = {"taxon": self.taxon, "fixed": self.fixed}
        names.to_parquet(path, index=False, compression="zstd")

    @classmethod
    def load(cls, path: Path | str) -> "GeneMapper":
        names = pd.read_parquet(path)
        return cls(names, names.attrs.pop("taxon"), names.attrs.pop("fixed"))

    @cached_property
    def _indexes(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """By upper-case name; and, for the names that this leaves ambiguous, by exact spelling."""
        names = self.names.assign(upper=self.names["identifier"].str.upper())
        loose = sole_claims(names, "upper")
        shared = names[names["rank"] == looked_up(names["upper"], loose["rank"][loose["gene"].isna()])]
        # An index of objects keeps its hash table between look-ups.
        return loose.set_axis(loose.index.astype(object)), sole_claims(shared, "identifier")

    def _look_up_whole(self, names: pd.Series) -> pd.DataFrame:
        loose, exact = self._indexes
        upper = names.str.upper()
        places = loose.index.get_indexer(pd.Index(upper, dtype=object))
        if (is_unknown := places < 0).any():
            stems = pd.Index(without_isoform(upper[is_unknown]), dtype=object)
            places[is_unknown] = loose.index.get_indexer(stems)
        columns = {name: loose[name].array.take(places, allow_fill=True) for name in loose}
        found = pd.DataFrame(columns, names.index).astype({"rank": float})
        by_case = looked_up(names, exact["gene"])
        return found.assign(gene=found["gene"].where(found["gene"].notna(), by_case.array))

    def _look_up_parts(self, names: pd.Series) -> pd.DataFrame:
        """`TP53 (7157)` or `P04637;K7PPA8` is a gene if half of its parts or two are known, and all as that gene."""
        parts = names.str.rstrip(")").str.split(SEVERAL_NAMES, regex=True).explode().astype("str")
        found = self._look_up_whole(undecorated(parts))
        # Beside a known word, a number may be a length, as in GENCODE's transcript names.
        has_word = (found["gene"].notna() & ~parts.str.isdigit()).groupby(level=0).transform("any")
        by_name = found[~(has_word & parts.str.isdigit())].groupby(level=0)
        is_known = by_name["rank"].count() >= (by_name.size() / 2).clip(upper=2)
        gene = by_name["gene"].first().where(is_known & (by_name["gene"].nunique() == 1))
        return pd.DataFrame({"gene": gene, "rank": by_name["rank"].min().where(is_known)})

    def _is_overruled(self, claims: pd.DataFrame) -> np.ndarray:
        """Marks a transcript or protein that another file taught, beside a symbol that the gene table approves.

        Releases move transcripts, mostly from a gene to its readthrough. But a symbol can pass to another gene
        too, so the transcript stands where its own gene once had that symbol.
        """
        symbols = claims[(claims["rank"] == SYMBOL) & (claims["kind"] < PREVIOUS)]
        is_product = (claims["kind"] == PRODUCT).to_numpy() & claims.index.isin(symbols.index)
        if not (self.fixed and is_product.any()):
            return np.zeros(len(claims), bool)
        listed = self.names[self.names["listed"]]
        symbol = symbols["identifier"][~symbols.index.duplicated()].reindex(claims.index).array
        is_own_symbol = among(claims["gene"] + OR + symbol, listed["gene"] + OR + listed["identifier"])
        return is_product & ~(among(claims["identifier"], listed["identifier"]) | is_own_symbol).to_numpy()

    def _rivals(self, claims: pd.DataFrame) -> pd.Series:
        firm = claims[~claims["is_fallback"] & (claims["rank"] <= SYMBOL)]
        firm = _of_several_genes(firm)
        firm = _of_several_genes(firm[among(firm["gene"], self.listed_genes)])
        claims = firm["identifier"] + " is " + pd.Series(self.symbols(firm["gene"]), firm.index, dtype="str")
        return claims.groupby(level=0).agg(" but ".join).astype("str")


def _of_several_genes(names: pd.DataFrame) -> pd.DataFrame:
    """The first name of each gene, in the spellings that name more than one."""
    names = names[~names["gene"].reset_index().duplicated().to_numpy()]
    return names[names.index.duplicated(keep=False)]


def _best_claims(claims: pd.DataFrame) -> pd.DataFrame:
    """The claim that decides each spelling. The order of a row's columns plays no part.

    The surest name wins, then the gene that most names agree on; a tie matches none. Aliases that a row lists
    come last, in their order.
    """
    if claims.index.is_unique:
        return claims
    place = claims.groupby(level=0).cumcount()
    doubt = claims["rank"].mask(claims["is_fallback"], 10 + place)
    support = (~claims["is_fallback"]).groupby([claims.index, claims["gene"]]).transform("sum")
    claims = claims.assign(doubt=doubt - support / 1000)
    best = claims[claims["doubt"] == claims["doubt"].groupby(level=0).transform("min")]
    tied = _of_several_genes(best).index
    best = best[~best.index.duplicated()]
    return best.assign(gene=best["gene"].mask(best.index.isin(tied)))


def sole_claims(claims: pd.DataFrame, key: str) -> pd.DataFrame:
    """For each key, its best rank and the one gene that claims it at that rank, if there is just one."""
    codes, keys = pd.factorize(claims[key])
    genes, ranks = pd.factorize(claims["gene"])[0], claims["rank"].to_numpy()
    order = np.lexsort((ranks, codes))
    first = order[np.diff(codes[order], prepend=-1) > 0]
    is_contested = np.zeros(len(keys), dtype=bool)
    is_contested[codes[(ranks == ranks[first][codes]) & (genes != genes[first][codes])]] = True
    best = claims[["gene", "rank"]].iloc[first].set_axis(keys)
    return best.assign(gene=best["gene"].mask(is_contested))


def tidy(identifiers: pd.DataFrame) -> pd.DataFrame:
    names = identifiers.assign(identifier=undecorated(identifiers["identifier"]))
    # NA is an alias of the gene XK, but far more often it is a gap in a table.
    is_gap = (names["identifier"] == "") | ((names["identifier"] == "NA") & (names["kind"] >= PREVIOUS))
    return names[~is_gap].drop_duplicates(ignore_index=True)


def as_text(ids: Iterable[str]) -> pd.Series:
    values = ids if isinstance(ids, pd.Series | pd.Index | np.ndarray) else list(ids)
    return pd.Series(values, dtype="str").fillna("").reset_index(drop=True)
