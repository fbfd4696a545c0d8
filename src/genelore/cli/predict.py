"""`genelore predict`: score new genes with a saved model."""

import argparse
import sys
from pathlib import Path

from genelore.cli.output import add_output_arguments, check_output
from genelore.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a function study's model.npz")
    parser.add_argument(
        "--feature",
        action="append",
        required=True,
        metavar="NAME=FILE",
        help="evidence on the new genes, under its name in the study's config; repeat for each",
    )
    parser.add_argument(
        "--taxon", help="the new genes' NCBI id or scientific name: terms impossible there are left out"
    )
    parser.add_argument(
        "--taxonomy", metavar="FILE", help="NCBI's nodes.dmp or taxdump.tar.gz (default: download it)"
    )
    add_output_arguments(parser, "the table to write, .tsv or .tsv.gz")
    parser.add_argument("--cores", type=int, default=1, help="threads to use (default 1)")


def run(args: argparse.Namespace) -> None:
    from genelore.function.ensemble.transfer import refitted, shared_evidence
    from genelore.function.saved_model import load_model
    from genelore.inputs.new_genes import impossible_in, read_new_genes
    from genelore.studies.function.new_genes import covered_genes, new_predictions
    from genelore.tsv import table_writer

    if not args.model.exists() and args.model.with_name("homologs.tsv").exists():
        raise InputError(
            "is not written by a study without annotations. For more proteins, use `genelore annotate` with the "
            "same reference: its model is in the cache, so they are only searched and scored.",
            args.model,
        )
    files = _named_files(args.feature)
    check_output(args.output, args.force, inputs=[args.model, *files.values()])
    learner, metadata = load_model(args.model)
    learner.set_params(n_jobs=max(args.cores, 1))
    evidence, ledgers = read_new_genes(files, metadata["features"])
    impossible = []
    if args.taxon:
        impossible = impossible_in(args.taxon, args.taxonomy, learner.hierarchy_)
        print(f"Taxon constraints rule out {len(impossible)} of the model's terms.", file=sys.stderr)
    for name, ledger in ledgers.items():
        for what, number in ledger.counts.items():
            print(f"{name}: {what}: {number}", file=sys.stderr)
    training, left_out = shared_evidence(learner, evidence)
    if left_out:
        print(f"Training the model again without {'; '.join(left_out)}.", file=sys.stderr)
        learner = refitted(learner, training)
    covered = covered_genes(learner, evidence)
    with table_writer(args.output, "%.4g") as write:
        for predictions in new_predictions(learner, covered):
            write(predictions[~predictions["term"].isin(impossible)])
    print(
        f"Wrote scores for {len(covered)} of {len(evidence)} genes to {args.output}. "
        f"On the training genes, a threshold of {learner.threshold_:.2f} gave the best F1.",
        file=sys.stderr,
    )


def _named_files(arguments: list[str]) -> dict[str, Path]:
    files = {}
    for argument in arguments:
        name, _, path = argument.partition("=")
        if not name or not path or name in files:
            raise InputError(f"--feature {argument}: write NAME=FILE, and give each name once")
        files[name] = Path(path).expanduser()
    return files
