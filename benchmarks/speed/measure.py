"""Measuring a piece of work, as a row of the speed table."""

import ctypes
import gc
import re
import resource
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil
import pyarrow as pa

from genelore.errors import InputError

CORES = 2
SECONDS_BETWEEN_SAMPLES = 0.1

Result = TypeVar("Result")
Row = dict[str, Any]


def measured(work: Callable[[], Result], repeats: int = 1) -> tuple[Result, Row]:
    """The result, with `seconds`, `cpu_seconds` and `gigabytes` of the median run, child processes included."""
    runs = sorted((_run(work) for _ in range(repeats)), key=lambda run: run[1]["seconds"])
    return runs[repeats // 2]


def step(name: str, size: str, work: Callable[[], object]) -> Row:
    """A method that refuses the size has its refusal timed."""

    def attempt() -> str:
        try:
            work()
        except InputError:
            return "refused"
        return ""

    note, usage = measured(attempt)
    return {"work": name, "size": size, **usage, "note": note}


def beside(work: str, ours: Row, peer: str, theirs: Row, **results: object) -> Row:
    times = {f"peer_{name}": theirs.get(name) for name in ("seconds", "cpu_seconds")}
    return {
        "work": work,
        **ours,
        "peer": peer,
        **times,
        "speedup": theirs["seconds"] / ours["seconds"],
        **results,
    }


def _run(work: Callable[[], Result]) -> tuple[Result, Row]:
    _forget_memory()
    bystanders = psutil.Process().children(recursive=True)
    memory, done = [_resident_bytes(bystanders)], threading.Event()

    def sample() -> None:
        while not done.wait(SECONDS_BETWEEN_SAMPLES):
            memory.append(_resident_bytes(bystanders))

    threading.Thread(target=sample).start()
    start, cpu_start = time.perf_counter(), _cpu_seconds()
    try:
        result = work()
    finally:
        done.set()
    usage = {"seconds": time.perf_counter() - start, "cpu_seconds": _cpu_seconds() - cpu_start}
    return result, usage | {"gigabytes": (max(*memory, _own_peak_bytes()) - memory[0]) / 1e9}


def _forget_memory() -> None:
    """Freed memory that the process keeps would hide what the next work needs. Linux only."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak


def _own_peak_bytes() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def _resident_bytes(bystanders: list[psutil.Process]) -> int:
    own, total = psutil.Process(), 0
    for process in {own, *own.children(recursive=True)} - {*bystanders}:
        with suppress(psutil.Error):  # it has just ended
            total += process.memory_info().rss
    return total


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
