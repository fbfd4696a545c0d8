"""What a method's entry in a registry declares. The rest of genelore asks these traits, never the name."""

from collections.abc import Collection
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

NEEDS = {
    "network": "a network among the features",
    "table": "a table among the features",
    "sequences": "sequences among the features",
    "domains": "domains among the features",
    "embeddings": "embeddings among the features",
    "numbers": "a table, embeddings or sequences among the features",
    "reference": "a reference",
    "annotations": "annotations",
    "other_diseases": "other_diseases",
}


@dataclass(frozen=True)
class Traits:
    learner: str
    """`module:Class`. It is named and not imported, so that the Snakefile starts fast."""
    phrase: str
    """How the report describes it."""
    needs: tuple[str, ...] = ()
    """Keys of `NEEDS`: what a study must have for it to run."""
    baseline: bool = False
    """The first method is compared with it. It joins every study that has what it needs."""
    only_on_request: bool = False
    """A baseline that is too slow to join a study unasked."""

    def learner_class(self) -> Any:
        return resolve_name(self.learner)

    def lacks(self, offered: Collection[str]) -> list[str]:
        """In words, its needs that are not among those `offered`."""
        return [NEEDS[need] for need in self.needs if need not in offered]
