"""`genelore check`: read every input, say what was understood, and train nothing."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )


def run(args: argparse.Namespace) -> None:
    from genelore.config.model import default_config_path, load_config

    config = load_config(args.configfile or default_config_path())
    # Imported only now, so that a mistake in the config is reported at once.
    from genelore.studies.check import describe_studies

    for description in describe_studies(config):
        print(description, end="\n\n", flush=True)
    print("Every input was read. Next: `genelore run`.")
