"""`genelore run`: Snakemake on the shipped workflow, with results under the current folder."""

import argparse
import fcntl
import os
import subprocess
import sys
import time
from pathlib import Path

from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE
from genelore.runs.jobs import errors_since

PROFILES = PIPELINE / "workflow" / "profiles"
LOCK = Path(".snakemake/genelore.lock")
SUMMARY = Path("results/summary.txt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )
    parser.add_argument("--profile", help="slurm, or a Snakemake profile of your own")


def run(args: argparse.Namespace) -> int:
    from genelore.config.model import default_config_path, load_config

    configfile = args.configfile or default_config_path()
    load_config(configfile)
    profile = args.profile or os.environ.get("SNAKEMAKE_PROFILE") or "default"
    if (PROFILES / profile).is_dir():
        profile = str(PROFILES / profile)
    ours = [
        f"--snakefile={PIPELINE / 'Snakefile'}",
        f"--profile={profile}",
        f"--configfile={configfile.absolute()}",
    ]
    start = time.time()
    status = _snakemake([*ours, *args.snakemake_arguments])
    if status and (errors := errors_since(Path("results/logs"), start)):
        print("", *errors, sep="\n", file=sys.stderr)
        return 2
    if not status and SUMMARY.is_file() and SUMMARY.stat().st_mtime >= start:
        print(f"\n{SUMMARY.read_text()}")
    return status


def _snakemake(arguments: list[str]) -> int:
    """Snakemake's own lock outlives a killed run and blocks the next. This one ends with the process."""
    LOCK.parent.mkdir(exist_ok=True)
    with LOCK.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                "another run is using this folder. Wait for it, or run elsewhere.", Path.cwd()
            ) from None
        return subprocess.call(
            [sys.executable, "-m", "snakemake", "--nolock", *arguments], pass_fds=[lock.fileno()]
        )
