"""`genelore run`: Snakemake on the shipped workflow, with results under the current folder."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from genelore.jobs import errors_since
from genelore.pipeline_files import PIPELINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )


def run(args: argparse.Namespace) -> int:
    from genelore.config.model import load_config

    configfile = args.configfile or (Path("config.yaml") if Path("config.yaml").is_file() else None)
    shipped = [
        f"--snakefile={PIPELINE}/Snakefile",
        f"--workflow-profile={PIPELINE}/workflow/profiles/default",
    ]
    command = [sys.executable, "-m", "snakemake", *shipped, *args.snakemake_arguments]
    if configfile:
        load_config(configfile)
        command += ["--configfile", str(configfile.absolute())]
    start = time.time()
    status = subprocess.call(command)
    if status and (errors := errors_since(Path("results/logs"), start)):
        print("", *errors, sep="\n", file=sys.stderr)
        return 2
    return status
