"""Timing for side-by-side comparisons."""

import resource
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def cpu_timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result and its CPU seconds, child processes included. Unlike the clock, other jobs barely sway them."""
    before = _cpu_seconds()
    result = work()
    return result, _cpu_seconds() - before


def speed_row(work: str, peer: str, peer_seconds: float, genelore_seconds: float) -> dict[str, object]:
    seconds = {"peer_seconds": peer_seconds, "genelore_seconds": genelore_seconds}
    return {"work": work, "peer": peer, **seconds, "speedup": peer_seconds / genelore_seconds}


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
