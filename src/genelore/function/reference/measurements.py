"""What the networks read of a protein's sequence."""

from collections.abc import Sequence

import numpy as np

from genelore.features.embeddings import embed_proteins
from genelore.features.sequences import DESCRIPTORS, local_composition, sequence_descriptors
from genelore.features.signals import SIGNAL_COLUMNS, sorting_signals

LOG_LENGTH = DESCRIPTORS.index("log_length")
COARSE_COLUMNS = len(DESCRIPTORS) + SIGNAL_COLUMNS  # The columns after these are many, and each says little.


def measurements(sequences: Sequence[str], embeddings: str | None) -> np.ndarray:
    """Descriptors, sorting signals, the finer make-up, and the embedding if an ESM-2 model is named."""
    parts = [sequence_descriptors(sequences), sorting_signals(sequences), local_composition(sequences)]
    return np.hstack([*parts, embed_proteins(list(sequences), embeddings)] if embeddings else parts)
