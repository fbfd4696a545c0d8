"""The `--output` and `--force` of every command that writes a file."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from genelore.errors import InputError


def add_output_arguments(parser: argparse.ArgumentParser, help: str, required: bool = True) -> None:
    parser.add_argument("--output", type=Path, required=required, help=help)
    parser.add_argument("--force", action="store_true", help="replace the output file if it exists")


def check_output(output: Path | None, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Call it before the work starts. Not even `force` replaces one of the command's `inputs`."""
    if output is None:
        return
    if output.resolve() in {path.resolve() for path in inputs}:
        raise InputError("is also an input. Give --output another name.", output)
    if output.is_dir():
        raise InputError("is a folder. Give --output the name of a file.", output)
    if os.path.lexists(output) and not force:
        raise InputError("exists already. Give --output another name, or replace it with --force.", output)
