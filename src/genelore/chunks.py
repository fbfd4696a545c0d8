"""Working through many rows a chunk at a time, which bounds memory and keeps to the processor's cache."""


def chunks(count: int, size: int) -> list[slice]:
    """Slices of at most `size` that cover `count` rows. No rows give one empty slice, so results keep their shape."""
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]
