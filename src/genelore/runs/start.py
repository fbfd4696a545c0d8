"""`snakemake` with a head start: the job server imports its libraries while Snakemake imports its own."""

import gc
import runpy
import sys

DRY_RUN_FLAGS = ("-n", "--dry")
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # At Python's 700, the collector slows the start by a fifth.


def is_dry_run(arguments: list[str]) -> bool:
    return any(argument.startswith(DRY_RUN_FLAGS) for argument in arguments)


if __name__ == "__main__":
    from genelore.runs.job_server import job_server

    if not is_dry_run(sys.argv):
        job_server()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    runpy.run_module("snakemake", run_name="__main__")
