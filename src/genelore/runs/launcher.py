"""Starting Snakemake, following its events, and stopping it together with its jobs."""

import fcntl
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from genelore.errors import InputError
from genelore.runs.outcome import PIPE_VARIABLE, Event, Outcome

LOCK = Path(".snakemake/genelore.lock")
SECONDS_TO_STOP = 20


class _Terminated(BaseException):
    """SIGTERM, as KeyboardInterrupt is SIGINT."""


@contextmanager
def folder_lock() -> Iterator[int]:
    """Snakemake's own lock outlives a killed run and blocks the next. This one ends with its processes."""
    LOCK.parent.mkdir(exist_ok=True)
    with LOCK.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "another run is using this folder. Wait for it, or run elsewhere."
            raise InputError(cause, Path.cwd()) from None
        yield lock.fileno()


def run_snakemake(arguments: list[str], lock: int, log: IO | None, show: Callable[[Event], None]) -> Outcome:
    """`log` takes what Snakemake and its jobs would print on the error stream."""
    reading_end, writing_end = os.pipe()
    # Setting a handler also keeps Snakemake from inheriting an ignored SIGINT, which `_stop` needs.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, _raise_terminated)
    snakemake = subprocess.Popen(
        [sys.executable, "-P", "-m", "genelore.runs.start", "--nolock", "--logger=genelore", *arguments],
        stderr=log,
        pass_fds=[lock, writing_end],
        env=os.environ | {PIPE_VARIABLE: str(writing_end)},
    )
    os.close(writing_end)
    outcome = Outcome()
    try:
        with os.fdopen(reading_end) as events:
            for event in map(json.loads, events):
                outcome.add(event)
                show(event)
        outcome.status = snakemake.wait()
    except (KeyboardInterrupt, _Terminated) as stop:
        is_ctrl_c = isinstance(stop, KeyboardInterrupt)
        _stop(snakemake, is_ctrl_c)
        outcome.stopped, outcome.status = True, 128 + (signal.SIGINT if is_ctrl_c else signal.SIGTERM)
    return outcome


def _raise_terminated(*_: object) -> None:
    raise _Terminated


def _stop(snakemake: subprocess.Popen, is_ctrl_c: bool) -> None:
    """On SIGINT Snakemake cancels its jobs on a cluster, but only waits for the local ones."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # Ctrl-C has reached Snakemake too, and a second SIGINT would cut its tidying short.
    if is_ctrl_c and _ends_within(snakemake, SECONDS_TO_STOP / 4):
        return
    jobs = _descendants(snakemake)
    snakemake.send_signal(signal.SIGINT)
    _kill(jobs)
    if not _ends_within(snakemake, SECONDS_TO_STOP):
        jobs = _descendants(snakemake)
        snakemake.kill()
        _kill(jobs)
        snakemake.wait()


def _descendants(process: subprocess.Popen) -> list[psutil.Process]:
    return psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _ends_within(process: subprocess.Popen, seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None
