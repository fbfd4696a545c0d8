"""The `genelore` command. Each subcommand's module imports what is heavy only when it runs."""

import argparse
import sys
from importlib import import_module, metadata

from genelore.errors import InputError
from genelore.runs.jobs import message_of

COMMANDS = {
    "init": "write a commented config.yaml to start from",
    "check": "read every input, print what was understood, train nothing",
    "run": "run the studies of a config; other flags and targets go to Snakemake",
    "annotate": "give a new proteome GO terms from other species; other flags go to Snakemake",
    "predict": "score new genes with a saved model",
    "candidates": "list the genes to test for a term, or the terms for a gene, with reasons",
    "export": "write a function study's predictions for another tool",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="genelore", description="Predict gene function and rank disease genes."
    )
    parser.add_argument("--version", action="version", version=f"genelore {metadata.version('genelore')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        module = import_module(f"genelore.cli.{name}")
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args, rest = parser.parse_known_args()
    args.snakemake_arguments = rest
    if rest and args.command not in ("run", "annotate"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        sys.exit(args.run(args))
    except (InputError, OSError, MemoryError) as error:
        parser.exit(2, f"{message_of(error)}\n")
    except KeyboardInterrupt:
        sys.exit(130)
