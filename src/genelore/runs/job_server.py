"""A process that imports the libraries once, and forks itself for each job of a local run.

A job starts in hundredths of a second instead of two, and is still a process of its own.
"""

import atexit
import gc
import multiprocessing
import os
import pkgutil
import re
import runpy
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection, Pipe, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from genelore.pipeline_files import LIBRARY

PYTHON = sys.executable  # Before the workflow quotes it for the shell.
# What most runs need, in the order in which they need it. The rest is imported when a script first names it.
PRELOADED_PACKAGES = ("inputs", "function.ensemble", "report", "disease")
LIBRARY_IMPORT = re.compile(r"^from (genelore\.\S+) import", re.MULTILINE)
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
)


class Request(NamedTuple):
    script: str
    threads: int
    folder: Path
    environment: dict[str, str]


class JobServer:
    """Snakemake's end. The server goes with the process that made it."""

    def __init__(self) -> None:
        self.requests, servers_end = socket.socketpair()
        start = f"from {__name__} import serve; serve({servers_end.fileno()})"
        with servers_end:
            self.process = subprocess.Popen(
                [PYTHON, "-P", "-c", start],
                pass_fds=[servers_end.fileno()],
                env=os.environ | _thread_variables(1),  # Pools of threads do not survive a fork.
            )
        atexit.register(self.stop)

    def run(self, script: str, threads: int, temporary_folder: str) -> None:
        """Run a Python file to its end, as `subprocess.check_call` would. Any thread may call this."""
        environment = os.environ | _thread_variables(threads) | {"TMPDIR": temporary_folder}
        ours, theirs = Pipe()
        with ours:
            try:
                with theirs:
                    socket.send_fds(self.requests, [b"."], [theirs.fileno()])
                ours.send(Request(script, threads, Path.cwd(), environment))
                exit_code = ours.recv()
            except (EOFError, ConnectionError):  # The server itself was killed.
                exit_code = self.process.wait()
        if exit_code:
            raise subprocess.CalledProcessError(exit_code, script)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


job_server = cache(JobServer)


def serve(descriptor: int) -> None:
    """Import a module whenever there is no job to start or to report on, so that early jobs need not wait."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the jobs, whose ends must still be reported.
    gc.disable()
    requests, modules = socket.socket(fileno=descriptor), list(_preloaded_modules())
    running: dict[int, tuple[BaseProcess, Connection]] = {}
    while True:
        ready = wait([requests, *running], timeout=0 if modules else None)
        for sentinel in running.keys() & ready:
            _report(*running.pop(sentinel))
        if requests in ready:
            _, descriptors, *_ = socket.recv_fds(requests, 1, 1)
            if not descriptors:
                return
            connection = Connection(descriptors[0])
            job = _fork(connection.recv())
            running[job.sentinel] = job, connection
        if modules and not ready:
            _preload(modules.pop(0))


def _preloaded_modules() -> Iterator[str]:
    for package in PRELOADED_PACKAGES:
        folder = LIBRARY.joinpath("genelore", *package.split("."))
        yield from (module.name for module in pkgutil.iter_modules([str(folder)], f"genelore.{package}."))


def _preload(module: str) -> None:
    with suppress(Exception):  # The job that needs the module will say what is wrong with it.
        import_module(module)


def _fork(request: Request) -> BaseProcess:
    for module in LIBRARY_IMPORT.findall((request.folder / request.script).read_text("utf-8")):
        _preload(module)
    job = multiprocessing.get_context("fork").Process(target=_run, args=[request])
    job.start()
    return job


def _report(job: BaseProcess, connection: Connection) -> None:
    job.join()
    with connection, suppress(ConnectionError):
        connection.send(job.exitcode)
    job.close()


def _run(request: Request) -> None:
    """Become what a newly started Python would be."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.freeze()  # The collector would touch, and so copy, all that the server imported.
    gc.enable()
    os.chdir(request.folder)
    os.environ.update(request.environment)
    sys.path += filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if request.threads > 1:
        threadpool_limits(request.threads)
    runpy.run_path(request.script, run_name="__main__")


def _thread_variables(threads: int) -> dict[str, str]:
    return dict.fromkeys(THREAD_VARIABLES, str(threads))
