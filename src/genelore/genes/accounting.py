"""What became of a file's gene names, for its ledger."""

import pandas as pd

from genelore.genes.names import ALIAS, PREVIOUS, first_name, looked_up
from genelore.genes.spelling import is_date, symbols_behind_date
from genelore.ledger import EXAMPLES_KEPT, Ledger

GENES_SHOWN = 3


def account_for_matches(matches: pd.DataFrame, symbols: pd.Series, ledger: Ledger) -> None:
    """`matches` is from `GeneMapper.match`, and `symbols` holds the approved symbols by key."""
    names, matched = first_name(matches["spelling"]), matches["gene"].notna()

    def as_read(rows: pd.Index) -> list[str]:
        genes = matches["gene"][rows]
        pairs = zip(names[rows], looked_up(genes, symbols).fillna(genes).fillna(names), strict=True)
        return [name if name == gene else f"{name} -> {gene}" for name, gene in pairs]

    ledger.facts["first genes"] = ", ".join(as_read(names.drop_duplicates().index[:GENES_SHOWN]))
    ledger.count("ids read", len(matches))
    ledger.count("ids matched", matched.sum())
    for what, rank in (("a previous symbol", PREVIOUS), ("an alias", ALIAS)):
        rows = matches.index[matched & (matches["rank"] == rank)]
        ledger.count(f"ids matched through {what}", len(rows), as_read(rows[:EXAMPLES_KEPT]))
    rivals = matches["rivals"].dropna().unique()
    ledger.warn("ids on one row that name different genes (an id beats a symbol)", rivals)
    ambiguous = ~matched & matches["rank"].notna()
    ledger.count("ambiguous ids not matched", ambiguous.sum(), names[ambiguous])
    unknown = names[~matched & ~ambiguous]
    dated = is_date(unknown)
    dates = [
        f"{date} (was {' or '.join(symbols_behind_date(date)) or 'a symbol'}?)" for date in unknown[dated]
    ]
    ledger.warn("ids that a spreadsheet turned into dates, not matched", dates)
    ledger.count("unknown ids", (~dated).sum(), unknown[~dated])
