"""`genelore annotate`: write the config of a study without annotations, and run it."""

import argparse
import hashlib
import shutil
from pathlib import Path
from typing import Any

from genelore.cli import run as run_command
from genelore.cli.output import add_output_arguments, check_output
from genelore.errors import InputError
from genelore.runs.start import is_dry_run

CONFIG = Path("config.yaml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proteome", help="proteins as FASTA or GenBank")
    parser.add_argument(
        "--taxon", required=True, help="the NCBI id or scientific name of the species or its clade"
    )
    parser.add_argument(
        "--trust-taxon",
        action="store_true",
        help="go on even if the best hits point to another kingdom or phylum",
    )
    parser.add_argument("--name", help="of the study and its folder (default: the proteome file's)")
    parser.add_argument(
        "--reference",
        action="append",
        metavar="FILE",
        help="annotated proteins; repeat for several (default: Swiss-Prot)",
    )
    parser.add_argument(
        "--reference-annotations", action="append", metavar="FILE", help="their GAF or gene/term table"
    )
    parser.add_argument(
        "--taxonomy", metavar="FILE", help="NCBI's nodes.dmp or taxdump.tar.gz (default: download it)"
    )
    parser.add_argument(
        "--ontology", metavar="FILE", help="GO as OBO (default: download the current release)"
    )
    add_output_arguments(
        parser, "a copy of the GAF (default: only the one among the results)", required=False
    )
    parser.add_argument("--profile", help="slurm, or a Snakemake profile of your own")
    parser.add_argument(
        "--verbose", action="store_true", help="show Snakemake's own output, not the progress"
    )


def run(args: argparse.Namespace) -> int:
    import yaml

    from genelore.config.common import files_in, folder_name
    from genelore.config.model import parse_config
    from genelore.runs.launcher import folder_lock
    from genelore.storage import atomic_path

    name = args.name or Path(args.proteome.removesuffix(".gz")).stem
    settings = {"function": {name: _study(args)}}
    gaf = Path("results", "function", folder_name(name), "annotations.gaf")
    check_output(args.output, args.force, [gaf, CONFIG, *map(Path, files_in(parse_config(settings, CONFIG)))])
    with folder_lock():
        _write_config(yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))
    status = run_command.run(argparse.Namespace(**vars(args), configfile=CONFIG))
    if not status and gaf.is_file() and not is_dry_run(args.snakemake_arguments):
        if args.output:
            with atomic_path(args.output) as scratch:
                shutil.copyfile(gaf, scratch)
        print(f"GAF: {args.output or gaf}")
    return status


def _study(args: argparse.Namespace) -> dict[str, Any]:
    if args.reference_annotations and not args.reference:
        raise InputError("--reference-annotations needs --reference, with those proteins' sequences")
    own = {"sequences": args.reference, "annotations": args.reference_annotations}
    study = {
        "taxon": int(args.taxon) if args.taxon.isdecimal() else args.taxon,
        "trust_taxon": args.trust_taxon or None,
        "taxonomy": args.taxonomy,
        "ontology": args.ontology,
        "reference": _given(own) if args.reference not in (None, ["swissprot"]) else "swissprot",
        "features": {"proteins": {"sequences": args.proteome}},
    }
    return _given(study)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def _write_config(text: str) -> None:
    """Its first line shows whether anyone has changed it since."""

    def heading(body: str) -> str:
        return f"# Written by `genelore annotate` ({hashlib.sha256(body.encode()).hexdigest()[:8]})."

    if CONFIG.exists():
        first, _, body = CONFIG.read_text(encoding="utf-8", errors="replace").partition("\n")
        if first != heading(body):
            cure = "Run it with `genelore run`, or start `genelore annotate` in another folder."
            raise InputError(f"holds settings of your own, and is left as it is. {cure}", CONFIG)
    CONFIG.write_text(f"{heading(text)}\n{text}", encoding="utf-8")
