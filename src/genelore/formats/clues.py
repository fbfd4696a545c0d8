"""What a reader knows from outside its file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from genelore.errors import InputError
from genelore.genes.mapper import GeneMapper


@dataclass(frozen=True)
class Clues:
    """The study's genes, against which guesses are tested, and what the config's `read_as` settles outright.

    A column is given by its name, or by its number from 1.
    """

    genes: Callable[[], GeneMapper] = GeneMapper
    """Called only when there is a guess to test, as it may have to read other files."""
    sheet: str | None = None
    gene_column: str | None = None
    ends: Sequence[str] | None = None
    weight: str | None = None
    ids: str | None = None


NO_CLUES = Clues()


class AmbiguousFileError(InputError):
    """The refusal of a file that can be read in more than one way. `key` is the one of `read_as` that settles it."""

    def __init__(self, path: Path | str, problem: str, key: str, example: str) -> None:
        self.problem = problem
        setting = f"read_as: {{{Path(path).name}: {{{key}: {example}}}}}"
        super().__init__(f"{problem}. Say which is meant with `{key}`, under the study: `{setting}`.", path)
