"""`genelore candidates`: which genes to test for a term, or which terms for a gene, and why."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from genelore.cli.output import add_output_arguments, check_output
from genelore.errors import InputError
from genelore.printable import printable

if TYPE_CHECKING:
    import pandas as pd

ROWS_ON_SCREEN = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", type=Path, help="a function study's folder, such as results/function/yeast"
    )
    parser.add_argument("--term", help="list genes for this term: its id, an old id, or its name")
    parser.add_argument(
        "--gene", help="list terms for this gene, by any name. With --term: explain that pair"
    )
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help=f"only the best N (default: all, but {ROWS_ON_SCREEN} on a terminal)",
    )
    parser.add_argument(
        "--specific-first", action="store_true", help="order a gene's terms by score and rarity together"
    )
    add_output_arguments(parser, "the table to write, .tsv or .tsv.gz (default: print it)", required=False)


def run(args: argparse.Namespace) -> None:
    if args.term is None and args.gene is None:
        raise InputError("give --term, --gene, or both")
    if args.top is not None and args.top < 1:
        raise InputError("--top must be 1 or more")
    check_output(args.output, args.force, inputs=args.results.glob("lookup.*"))

    from genelore.report.results import load_results
    from genelore.tsv import print_table, write_table

    on_screen = args.output is None and sys.stdout.isatty()
    top = args.top or (ROWS_ON_SCREEN if on_screen else None)
    table = load_results(args.results).candidates(args.term, args.gene, top, args.specific_first)
    if table.empty:
        print("No pair scores 0.01 or more but the known ones.", file=sys.stderr)
    if args.output:
        write_table(table, args.output)
        print(f"Wrote {len(table):,} candidates to {args.output}.", file=sys.stderr)
    elif on_screen:
        _show(table, lists_genes=args.gene is None)
        if len(table) == top:
            print(f"These are the best {top}. --top shows more, and --output writes the whole table.")
    else:
        try:
            print_table(table)
            sys.stdout.flush()
        except BrokenPipeError:  # As after `| head`. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show(table: "pd.DataFrame", lists_genes: bool) -> None:
    for row in table.to_dict("records"):
        gene = " ".join(filter(None, dict.fromkeys([row["symbol"], row["gene"], row["description"]])))
        term = f"{row['term']} {row['name']}"
        if row["rank"] == 1:
            print(printable(term if lists_genes else gene), end="\n\n")
        notes = [
            row["reasons"] or "no closely linked gene raises the score",
            row["lacks"] and f"nothing in {row['lacks']}",
            row["known_by_other_evidence"] and "annotated already, by evidence that the study did not accept",
            row.get("known") and "annotated already",
        ]
        lines = [f"{row['rank']:>3}  {row['score']:.2f}  {gene if lists_genes else term}"]
        lines += [f"{'':11}{note}" for note in notes if note]
        print(*map(printable, lines), sep="\n")
