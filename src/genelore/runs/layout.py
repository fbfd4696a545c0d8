"""Where things are in the results folder. Paths start at the folder of the run."""

from dataclasses import dataclass
from typing import Self

from genelore.config.common import folder_name
from genelore.config.model import Config

RESULTS = "results"
WORK = f"{RESULTS}/work"
LOGS = f"{RESULTS}/logs"
OUTDATED = f"{RESULTS}/outdated"
BENCHMARKS = f"{RESULTS}/benchmarks"


@dataclass(frozen=True)
class Studies:
    """The folders of a config's studies, as `task/name`."""

    folders: list[str]
    with_sets: list[str]
    """Each set of such a study has a folder `task/name-set`."""

    @classmethod
    def of(cls, config: Config) -> Self:
        disease = {f"disease/{folder_name(name)}": study for name, study in config.disease.items()}
        return cls(
            [*(f"function/{folder_name(name)}" for name in config.function), *disease],
            [folder for folder, study in disease.items() if study.known.is_many],
        )

    def includes(self, result: str) -> bool:
        """Whether a result is one of these studies', or of the whole run."""
        path = result.removeprefix(f"{RESULTS}/")
        return "/" not in path or self.owner_of(path) is not None

    def owner_of(self, path: str) -> str | None:
        """The study to which a path that starts with `task/folder` belongs."""
        folder = "/".join(path.split("/")[:2])
        if folder in self.folders:
            return folder
        return max(
            (study for study in self.with_sets if folder.startswith(f"{study}-")), key=len, default=None
        )
