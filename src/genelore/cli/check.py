"""`genelore check`: read every input, say what was understood, and train nothing."""

import argparse
from pathlib import Path

from genelore.ledger import Ledger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )


def run(args: argparse.Namespace) -> None:
    from genelore.config.model import default_config_path, load_config

    config = load_config(args.configfile or default_config_path())
    # Imported only now, so that a mistake in the config is reported at once.
    from genelore.studies.check import check_studies

    for title, ledgers in check_studies(config):
        print(_describe(title, ledgers), end="\n\n", flush=True)
    print("Every input was read. Next: `genelore run`.")


def _describe(title: str, ledgers: dict[str, Ledger]) -> str:
    lines = [title]
    for name, ledger in ledgers.items():
        lines.append(f"  {name}")
        lines += [f"    {what}: {fact}" for what, fact in ledger.facts.items()]
        for what, count in ledger.counts.items():
            examples = ", ".join(ledger.examples[what])
            lines.append(f"    {what}: {count:,}" + (f" ({examples})" if examples else ""))
    return "\n".join(lines)
