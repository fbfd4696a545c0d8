"""The account of what became of an input's rows, which ends up in `inputs.tsv`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsInt

EXAMPLES_KEPT = 5


@dataclass
class Ledger:
    """Facts about one input (format, release) and counts of what was read, remapped or dropped."""

    facts: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    examples: dict[str, list[str]] = field(default_factory=dict)

    def count(self, what: str, number: SupportsInt, examples: Iterable[object] = ()) -> None:
        if not number:
            return
        self.counts[what] = self.counts.get(what, 0) + int(number)
        kept = self.examples.setdefault(what, [])
        kept.extend(str(example) for example in islice(examples, EXAMPLES_KEPT - len(kept)))
