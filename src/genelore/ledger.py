"""The account of what became of an input's rows, which ends up in `inputs.tsv`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsInt

EXAMPLES_KEPT, CASES_KEPT = 5, 200


@dataclass
class Ledger:
    """Facts about one input (format, release) and counts of what was read, remapped or dropped."""

    facts: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    examples: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    """What the user should look at before trusting the results."""

    def count(
        self, what: str, number: SupportsInt, examples: Iterable[object] = (), kept: int = EXAMPLES_KEPT
    ) -> None:
        if not number:
            return
        self.counts[what] = self.counts.get(what, 0) + int(number)
        shown = self.examples.setdefault(what, [])
        shown.extend(str(example) for example in islice(examples, max(kept - len(shown), 0)))

    def warn(self, what: str, cases: Collection[str]) -> None:
        """Count the cases, and name them in a warning too."""
        self.count(what, len(cases), cases, kept=CASES_KEPT)
        if len(cases):
            self.warn_of(what)

    def warn_of(self, what: str, named: int = EXAMPLES_KEPT) -> None:
        """Raise a count to a warning."""
        shown = self.examples[what][:named]
        more = self.counts[what] - len(shown)
        self.warnings.append(f"{what}: {', '.join(shown)}" + (f" and {more:,} more" if more else ""))
