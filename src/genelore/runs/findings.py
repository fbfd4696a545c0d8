"""What a run ends with on the terminal: the findings, and then the warnings on its inputs."""

import csv
from pathlib import Path

from genelore.printable import printable
from genelore.runs.layout import RESULTS, Studies

SUMMARY = Path(RESULTS, "summary.txt")


def input_warnings(studies: Studies) -> list[str]:
    """The warnings in each study's `inputs.tsv`. Those that the sets of a study share come once."""
    warnings = []
    for table in sorted(Path(RESULTS).glob("*/*/inputs.tsv")):
        if study := studies.owner_of(table.relative_to(RESULTS).as_posix()):
            with table.open(encoding="utf-8", errors="replace", newline="") as file:
                rows = [row for row in csv.DictReader(file, delimiter="\t") if row.get("what") == "warning"]
            warnings += [f"Warning: {study}, {row['input']}: {row['detail']}" for row in rows]
    return [printable(warning) for warning in dict.fromkeys(warnings)]
