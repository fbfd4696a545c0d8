"""The best new genes, grouped by the known genes that they resemble."""

import pandas as pd

from genelore.evaluation.disease_recovery import TOP

COLUMNS = ["group", "known_genes", "top_genes", "top_count"]


def group_of_genes(ranking: pd.DataFrame, known_groups: pd.DataFrame) -> pd.Series:
    """A known gene's own group, and for any other that of its nearest known gene."""
    by_symbol = known_groups["group"].set_axis(ranking["gene"][known_groups.index])
    nearest = ranking["nearest_known"].astype("str").str.replace("; .*", "", regex=True)
    return nearest.mask(ranking["known"], ranking["gene"]).map(by_symbol)


def group_table(ranking: pd.DataFrame, known_groups: pd.DataFrame | None) -> pd.DataFrame:
    """Each group with its known genes, the most typical first, and its genes in the top 100 of their list."""
    if known_groups is None:
        return pd.DataFrame(columns=COLUMNS)
    most_typical_first = known_groups.sort_values("typicality", ascending=False).index
    known = ranking.loc[most_typical_first].groupby("group")["gene"]
    place = ranking["list_rank" if "list_rank" in ranking else "novel_rank"]
    top = ranking[(place <= TOP).fillna(False)].groupby("group")["gene"]
    table = known.agg("; ".join).to_frame("known_genes")
    table["top_genes"] = top.agg("; ".join).reindex(table.index, fill_value="")
    table["top_count"] = top.size().reindex(table.index, fill_value=0)
    return table.sort_values("top_count", ascending=False, kind="stable").reset_index()[COLUMNS]
