"""Random seeds that depend on what is computed, never on where or in which batch."""

import hashlib


def derive_seed(*parts: object) -> int:
    digest = hashlib.sha256("\0".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1
