"""The genes that a table of associations or coordinates names."""

import numpy as np
import pandas as pd

from genelore.formats.identifiers import spell
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger


def resolve_associations(table: pd.DataFrame, mapper: GeneMapper, ledger: Ledger) -> np.ndarray:
    """The canonical key of each row's `gene`, or else of the first of its `other_ids` that matches, or None."""
    return mapper.resolve(spell(table["gene"], table["other_ids"]), ledger)
