"""A finished study, as the report reads it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.config.common import folder_name
from genelore.config.features import FEATURE_KINDS
from genelore.sources.catalog import find_source, is_remote
from genelore.storage import FORMULA_START, read_result


@dataclass(frozen=True)
class Study:
    name: str
    folder: Path
    settings: dict[str, Any]
    """The study's section of the config, with its defaults."""
    registry: Mapping[str, Any]
    """The traits of its task's methods."""
    files: list[str]
    """Its input files, as the config names them."""

    @property
    def credits(self) -> list[str]:
        return [_credit(file) for file in self.files]

    @cached_property
    def methods(self) -> dict[str, str]:
        """Each method's name in the results, and the method that it runs."""
        return {each["name"]: each["method"] for each in self.settings["methods"]}

    @property
    def first_method(self) -> str:
        return next(iter(self.methods))

    @property
    def baselines(self) -> list[str]:
        return [name for name, method in self.methods.items() if self.registry[method].baseline]

    @property
    def feature_kinds(self) -> dict[str, str]:
        features = self.settings["features"].items()
        return {name: kind for name, feature in features for kind in FEATURE_KINDS if kind in feature}

    @property
    def evidence(self) -> list[str]:
        return [f"{name} ({kind})" for name, kind in self.feature_kinds.items()]

    def table(self, file: str, method: str = "") -> pd.DataFrame:
        return read_unguarded(self.folder / folder_name(method) / file)

    def table_by_method(self, file: str) -> dict[str, pd.DataFrame]:
        return {name: self.table(file, name) for name in self.methods}


def read_unguarded(path: Path) -> pd.DataFrame:
    table = read_result(path)
    return table.assign(**{name: unguarded(table[name]) for name in table.select_dtypes("str")})


def unguarded(names: Any) -> Any:
    """Text without the apostrophe that `write_table` puts before a formula."""
    return names.str.replace(f"^'(?={FORMULA_START.pattern})", "", regex=True)


def _credit(reference: str) -> str:
    """A file's name without its folder, which says nothing to a reader elsewhere, and its makers if known."""
    if not is_remote(reference):
        return Path(reference).name
    source = find_source(reference)
    return f"{source.file}, release {source.release}, by {source.credit}" if source.credit else source.file
