"""Working through many rows a chunk at a time, which bounds memory and keeps to the processor's cache."""

import numpy as np


def chunks(count: int, size: int) -> list[slice]:
    """Slices of at most `size` that cover `count` rows. No rows give one empty slice, so results keep their shape."""
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]


def even_sample(values: np.ndarray, most: int) -> np.ndarray:
    return values[:: max(len(values) - 1, 0) // most + 1]
