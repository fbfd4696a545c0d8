"""Compressing an array of numbers without loss, at about the speed of a disk.

The first bytes of all numbers go together, then the second, and so on, since neighbours differ mostly in their last.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa


def compress_planes(array: np.ndarray) -> Iterator[bytes]:
    """Of the cells in C order."""
    for plane in _planes(np.ascontiguousarray(array)):
        yield pa.compress(plane.tobytes(), "zstd", asbytes=True)


def decompress_planes(compressed: Sequence[bytes], dtype: str, shape: Sequence[int]) -> np.ndarray:
    array = np.empty(shape, dtype)
    for plane, data in zip(_planes(array), compressed, strict=True):
        plane[:] = np.frombuffer(pa.decompress(data, array.size, "zstd", asbytes=True), np.uint8)
    return array


def _planes(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, 1).view(np.uint8).T
