"""`genelore run`: Snakemake on the shipped workflow, with results under the current folder."""

import argparse
import os
import re
import sys
import time
from pathlib import Path

from genelore.pipeline_files import PIPELINE
from genelore.runs.outcome import Outcome
from genelore.runs.start import DRY_RUN_FLAGS, collect_garbage_seldom
from genelore.sources.catalog import public_reference

PROFILES = PIPELINE / "workflow" / "profiles"
FULL_LOGS = Path(".snakemake/log")
# With these, users expect Snakemake's own output.
DIRECT_FLAGS = (*DRY_RUN_FLAGS, "-q", "--quiet")
URL = re.compile(r"""https?://(\$\{\w+\}|[^\s'",}\]])+""")
REPORT_RULE = "render_page"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--configfile", type=Path, help="default: ./config.yaml if there is one, else the example"
    )
    parser.add_argument("--profile", help="slurm, or a Snakemake profile of your own")
    parser.add_argument(
        "--verbose", action="store_true", help="show Snakemake's own output, not the progress"
    )


def run(args: argparse.Namespace) -> int:
    collect_garbage_seldom()
    from genelore.config.model import default_config_path, load_config
    from genelore.runs.findings import SUMMARY, input_warnings
    from genelore.runs.launcher import folder_lock, run_snakemake
    from genelore.runs.layout import Studies
    from genelore.runs.progress import showing_progress

    configfile = args.configfile or default_config_path()
    studies = Studies.of(load_config(configfile))
    arguments = [*_our_arguments(configfile, args.profile), *map(_without_secrets, args.snakemake_arguments)]
    is_direct = args.verbose or any(argument.startswith(DIRECT_FLAGS) for argument in arguments)
    with folder_lock() as lock:
        if is_direct:
            log, outcome = None, run_snakemake(arguments, lock, log=None, show=lambda _: None)
        else:
            FULL_LOGS.mkdir(exist_ok=True)
            log = FULL_LOGS / f"{time.strftime('%Y-%m-%dT%H%M%S')}.genelore.log"
            with log.open("w") as file, showing_progress(studies) as show:
                outcome = run_snakemake(arguments, lock, file, show)
            _print_what_the_log_hid(outcome, log)
    if outcome.stopped:
        print("Stopped. The same command goes on from the finished steps.", file=sys.stderr)
    elif outcome.status and (errors := outcome.mendable_errors()):
        print(*errors, sep="\n", file=sys.stderr)
        return 2
    elif outcome.ran and not outcome.status:
        if REPORT_RULE in outcome.rules and SUMMARY.is_file():
            print(f"\n{SUMMARY.read_text(encoding='utf-8')}", end="")
        for warning in input_warnings(studies):
            print(warning)
    return outcome.status


def _our_arguments(configfile: Path, profile: str | None) -> list[str]:
    profile = profile or os.environ.get("SNAKEMAKE_PROFILE") or "default"
    if (PROFILES / profile).is_dir():
        profile = str(PROFILES / profile)
    return [
        f"--snakefile={PIPELINE / 'Snakefile'}",
        f"--profile={profile}",
        f"--configfile={configfile.absolute()}",
    ]


def _without_secrets(argument: str) -> str:
    """Snakemake logs its command line, on which `--config` can give a URL."""
    return URL.sub(lambda url: public_reference(url[0]), argument)


def _print_what_the_log_hid(outcome: Outcome, log: Path) -> None:
    if not outcome.ran:
        if not outcome.mendable_errors():
            sys.stderr.write(log.read_text(errors="replace"))
        log.unlink()
        return
    lines = [*outcome.notices, f"Full log: {log}"]
    if not outcome.status and not outcome.had_work:
        lines = ["Nothing to be done: the results are up to date."]
    elif outcome.status and not outcome.stopped and not outcome.mendable_errors():
        lines += outcome.other_failure()
    print(*lines, sep="\n", file=sys.stderr)
