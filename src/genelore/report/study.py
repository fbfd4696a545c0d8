"""A finished study, as the report reads it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.config.common import FEATURE_KINDS, folder_name
from genelore.storage import FORMULA_START, read_result


@dataclass(frozen=True)
class Study:
    name: str
    folder: Path
    settings: dict[str, Any]
    """The study's section of the config, with its defaults."""
    baseline_methods: tuple[str, ...]
    provenance: dict[str, Any]

    @classmethod
    def of(
        cls, name: str, settings: str, baselines: tuple[str, ...], metrics: str, provenance: str
    ) -> "Study":
        """From its settings as JSON, and the paths of its `metrics.tsv` and the run's `provenance.json`."""
        record = json.loads(Path(provenance).read_text())
        return cls(name, Path(metrics).parent, json.loads(settings), baselines, record)

    @property
    def sources(self) -> list[dict[str, str]]:
        """The run's files that this study names."""
        named = json.dumps(self.settings)
        return [source for source in self.provenance["sources"] if json.dumps(source["reference"]) in named]

    @cached_property
    def methods(self) -> dict[str, str]:
        """Each method's name in the results, and the method that it runs."""
        return {each["name"]: each["method"] for each in self.settings["methods"]}

    @property
    def first_method(self) -> str:
        return next(iter(self.methods))

    @property
    def baselines(self) -> list[str]:
        return [name for name, method in self.methods.items() if method in self.baseline_methods]

    @property
    def feature_kinds(self) -> dict[str, str]:
        features = self.settings["features"].items()
        return {name: kind for name, feature in features for kind in FEATURE_KINDS if kind in feature}

    @property
    def evidence(self) -> list[str]:
        return [f"{name} ({kind})" for name, kind in self.feature_kinds.items()]

    def table(self, file: str, method: str = "") -> pd.DataFrame:
        table = read_result(self.folder / folder_name(method) / file)
        return table.assign(**{name: unguarded(table[name]) for name in table.select_dtypes("str")})

    def table_by_method(self, file: str) -> dict[str, pd.DataFrame]:
        return {name: self.table(file, name) for name in self.methods}


def unguarded(names: Any) -> Any:
    """Text without the apostrophe that `write_table` puts before a formula."""
    return names.str.replace(FORMULA_START.replace("^", "^'", 1), "", regex=True)
