"""Files with a record for each protein, which give both sequences and annotations: GenBank and UniProt's."""

from pathlib import Path

import pandas as pd

from genelore.formats.genbank import is_genbank, parse_genbank
from genelore.formats.swissprot import is_swissprot, parse_swissprot
from genelore.genes.names import ALIAS, ID, PRODUCT, SYMBOL
from genelore.ledger import Ledger


def holds_records(text: str) -> bool:
    return is_genbank(text) or is_swissprot(text)


def parse_records(text: str, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`gene symbol ids synonyms sequence go description`."""
    ledger.facts["format"] = "GenBank" if is_genbank(text) else "UniProt flat file"
    return parse_genbank(text, path) if is_genbank(text) else parse_swissprot(text, path)


def record_names(records: pd.DataFrame) -> list[tuple[pd.Series, int]]:
    """As `genes.names.Names`."""
    kinds = {"gene": ID, "ids": PRODUCT, "symbol": SYMBOL, "synonyms": ALIAS}
    return [(records[column], kind) for column, kind in kinds.items()]
