"""`genelore init`: a config to start from."""

import argparse
from pathlib import Path

from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: the current folder")
    parser.add_argument(
        "--organism", choices=["yeast", "human", "other"], default="yeast", help="default: yeast"
    )


def run(args: argparse.Namespace) -> None:
    target = args.folder / "config.yaml"
    if target.exists():
        raise InputError("exists already, and is left as it is. Name another folder.", target)
    args.folder.mkdir(parents=True, exist_ok=True)
    target.write_bytes((PIPELINE / "config" / "templates" / f"{args.organism}.yaml").read_bytes())
    print(f"Wrote {target}. Edit it, then run `genelore check` and `genelore run` in its folder.")
