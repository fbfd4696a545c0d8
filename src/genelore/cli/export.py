"""`genelore export`: a function study's predictions for the next tool."""

import argparse
import sys
from pathlib import Path

from genelore.cli.output import add_output_arguments, check_output

HINTS = {
    "gaf": "Rows that genelore assigned are predictions, with the code IEA.",
    "gene2go": 'Read it with readMappings(file, IDsep = ";") in topGO, or as id2gos in goatools.',
    "term2gene": "Give read.delim(file) to clusterProfiler as TERM2GENE.",
    "gmt": "Each set's description says how many of its genes are predicted.",
    "cafa": "cafaeval takes the folder that holds it.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", type=Path, help="a function study's folder, such as results/function/yeast"
    )
    parser.add_argument("--format", required=True, choices=HINTS)
    add_output_arguments(parser, "the file to write")
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="SCORE",
        help="the lowest score (default: 0.5; 0.3 for a proteome; 0.01 for cafa)",
    )
    parser.add_argument(
        "--ancestors",
        action=argparse.BooleanOptionalAction,
        help="all terms, or each gene's most specific ones (default: the latter for gaf and gene2go)",
    )
    parser.add_argument(
        "--merge-annotations", action="store_true", help="add the study's input annotations of its genes"
    )
    parser.add_argument("--taxon", type=int, metavar="ID", help="for gaf: NCBI's id (default: the study's)")


def run(args: argparse.Namespace) -> None:
    check_output(args.output, args.force, inputs=args.results.glob("lookup.*"))

    from genelore.report.results import load_results

    results = load_results(args.results)
    count = results.export(
        args.format, args.output, args.threshold, args.ancestors, args.merge_annotations, args.taxon
    )
    notes = [
        f"Wrote {count:,} gene-term pairs to {args.output}.",
        HINTS[args.format] if count else "Lower --threshold.",
    ]
    if args.format == "gene2go" and args.merge_annotations:
        notes.append("This format cannot mark which terms are predicted; gaf and term2gene do.")
    if args.format == "gaf" and not (args.taxon or results.lookup.taxon):
        notes.append("The study names no taxon, so the file says 'unidentified'. Give --taxon.")
    print(*notes, file=sys.stderr)
