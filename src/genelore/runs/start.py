"""`snakemake` with a head start: the job server imports its libraries while Snakemake imports its own."""

import atexit
import gc
import runpy
import sys

DRY_RUN_FLAGS = ("-n", "--dry")
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_garbage_seldom() -> None:
    """Python's collector goes through all imported modules again and again, and once more at the exit."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def is_dry_run(arguments: list[str]) -> bool:
    return any(argument.startswith(DRY_RUN_FLAGS) for argument in arguments)


if __name__ == "__main__":
    from genelore.runs.job_server import job_server

    if not is_dry_run(sys.argv):
        job_server()
    collect_garbage_seldom()
    runpy.run_module("snakemake", run_name="__main__")
