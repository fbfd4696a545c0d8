"""`genelore check`: read every input, say what was understood, and train nothing."""

import argparse
import re
import textwrap
from pathlib import Path

from genelore.ledger import Ledger
from genelore.printable import printable

WIDTH = 120
FACTS_SHOWN = ("sheet", "release", "build", "taxon", "phenotype", "scale")
ROUTINE = re.compile(
    "matched through|merged|not in the study|outside the study|different genes|obsolete terms|^edges (other|to another)"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )
    parser.add_argument("--verbose", action="store_true", help="print every count, with examples")


def run(args: argparse.Namespace) -> None:
    from genelore.config.model import default_config_path, load_config

    config = load_config(args.configfile or default_config_path())
    # Imported only now, so that a mistake in the config is reported at once.
    from genelore.studies.check import check_studies

    warnings: list[str] = []
    shown: dict[tuple[str, ...], str] = {}
    for title, ledgers in check_studies(config):
        print(title)
        for name, ledger in ledgers.items():
            lines = every_line(ledger) if args.verbose else summary(ledger)
            first_with = shown.setdefault((name, *lines), title)
            print(_block(name, lines if first_with == title else [f"as in {first_with}"]), flush=True)
            warnings += [f"{title}, {name}: {warning}" for warning in ledger.warnings if first_with == title]
        print()
    print("Every input was read. Next: `genelore run`.")
    for warning in warnings:
        print(textwrap.fill(f"Warning: {printable(warning)}", WIDTH, subsequent_indent="  "))


def summary(ledger: Ledger) -> list[str]:
    """The layout, the columns, the first genes and how many matched; then what was kept and left out."""
    facts, counts = dict(ledger.facts), dict(ledger.counts)
    layout = [facts.pop("format", "")] + [f"{what} {facts[what]}" for what in FACTS_SHOWN if facts.get(what)]
    if rows := counts.pop("rows read", 0):
        layout.append(f"{rows:,} rows")
    if facts.get("header") == "none":
        layout.append("no header")
    genes = f"first genes: {facts['first genes']}" if "first genes" in facts else ""
    read, matched = counts.pop("ids read", 0), counts.pop("ids matched", 0)
    if read:
        genes += f"; {matched:,} of {read:,} ids matched"
    if "genes matched" in counts:
        genes += f"{', as' if read else ';'} {counts.pop('genes matched'):,} genes of the study"
    others = "; ".join(f"{what}: {count:,}" for what, count in counts.items() if not ROUTINE.search(what))
    return list(filter(None, [", ".join(filter(None, layout)), facts.get("columns", ""), genes, others]))


def every_line(ledger: Ledger) -> list[str]:
    lines = [f"{what}: {fact}" for what, fact in ledger.facts.items()]
    for what, count in ledger.counts.items():
        examples = ", ".join(ledger.examples[what])
        lines.append(f"{what}: {count:,}" + (f" ({examples})" if examples else ""))
    return lines


def _block(name: str, lines: list[str]) -> str:
    first, *others = map(printable, lines or [""])
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="      ", subsequent_indent="        ")
    return "\n".join([f"  {name}: {wrapper.fill(first).lstrip()}", *map(wrapper.fill, others)])
