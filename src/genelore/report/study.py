"""A finished study, as the report reads it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.config.common import folder_name
from genelore.config.features import FEATURE_KINDS
from genelore.sources.catalog import find_source, is_remote
from genelore.tsv import read_unguarded, unguarded

KIND_WORDS = {
    "table": "measurements",
    "network": "a network",
    "sequences": "protein sequences",
    "domains": "protein domains",
    "embeddings": "protein embeddings",
    "hits": "sequence hits",
    "knockouts": "mouse knockouts",
}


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
    def evidence(self) -> str:
        """Each feature with its kind, its makers and its date. To a disease study, annotations are one too."""
        described = []
        if "known" in self.settings and "annotations" in self.settings:
            described.append(f"GO annotations ({self.origin('annotations', self.settings['annotations'])})")
        for name, kind in self.feature_kinds.items():
            origin = self.origin(f"features.{name}", self.settings["features"][name][kind])
            described.append(f"{name} ({KIND_WORDS[kind]}; {origin})")
        return ", ".join(described)

    def origin(self, name: str, file: str) -> str:
        """Who made an input and when. The date in the file itself goes before the catalogue's."""
        source = find_source(file) if is_remote(file) else None
        maker = re.split(r",| \(", source.credit)[0] if source and source.credit else _file_name(file)
        release = self.said_of(name).get("release") or (source.release if source else "") or "undated"
        return maker if release in maker else f"{maker}, {release}"

    @cached_property
    def inputs(self) -> pd.DataFrame:
        return self.table("inputs.tsv")

    def said_of(self, name: str) -> dict[str, str]:
        """The details that `inputs.tsv` gives of one input."""
        return self.inputs[self.inputs["input"] == name].set_index("what")["detail"].to_dict()

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return self.table("metrics.tsv")

    def phrase(self, name: str) -> str:
        """What a method does, in words."""
        return str(self.registry[self.methods[name]].phrase)

    def table(self, file: str, method: str = "") -> pd.DataFrame:
        return read_unguarded(self.folder / folder_name(method) / file)

    def text_table(self, file: str, prefix: str = "") -> pd.DataFrame:
        """The columns that start with `prefix`, as they are written."""
        table = pd.read_csv(
            self.folder / file,
            sep="\t",
            dtype=str,
            na_filter=False,
            usecols=lambda name: name.startswith(prefix),
        )
        return table.apply(unguarded)

    def table_by_method(self, file: str) -> dict[str, pd.DataFrame]:
        return {name: self.table(file, name) for name in self.methods}


def _file_name(reference: str) -> str:
    """Without its folder, which says nothing to a reader elsewhere."""
    return find_source(reference).file if is_remote(reference) else Path(reference).name


def _credit(reference: str) -> str:
    if is_remote(reference) and (source := find_source(reference)).credit:
        return f"{source.file}, release {source.release}, by {source.credit}"
    return _file_name(reference)
