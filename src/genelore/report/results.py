"""A finished study's tables, for a notebook."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.report.export import export
from genelore.studies.function.candidates import candidates
from genelore.studies.function.lookup import Lookup
from genelore.tsv import read_unguarded

ENDINGS = (".tsv", ".tsv.gz", ".parquet")
LEFT_OUT = ("cafa.tsv.gz", "lookup.parquet")  # The predictions again, for programs.


class Results(Mapping[str, pd.DataFrame]):
    """Data frames by name. Each is read when it is first asked for, since predictions can fill gigabytes."""

    def __init__(self, folder: Path, files: dict[str, Path]) -> None:
        self._folder = folder
        self._files = files
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self:
            raise KeyError(f"there is no table '{name}'. The study has {', '.join(self)}.")
        if name not in self._tables:
            path = self._files[name]
            self._tables[name] = pd.read_parquet(path) if path.suffix == ".parquet" else read_unguarded(path)
        return self._tables[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __repr__(self) -> str:
        return f"Results({', '.join(self)})"

    @cached_property
    def lookup(self) -> Lookup:
        """What `candidates` and `export` read."""
        if "ranking" in self or self._folder.resolve().parent.name == "disease":
            raise InputError(
                "is a disease study, which has no GO terms. Its tables list its genes.", self._folder
            )
        if not (path := self._folder / "lookup.npz").is_file():
            raise InputError("has no lookup.npz. Run the study again with `genelore run`.", self._folder)
        return Lookup.load(path)

    def candidates(
        self,
        term: str | None = None,
        gene: str | None = None,
        top: int | None = None,
        specific_first: bool = False,
    ) -> pd.DataFrame:
        """The table of `genelore candidates`: a term's new genes, a gene's new terms, or one pair, with reasons."""
        return candidates(self.lookup, term, gene, top, specific_first)

    def export(
        self,
        format: str,
        path: Path | str,
        threshold: float | None = None,
        ancestors: bool | None = None,
        merge_annotations: bool = False,
        taxon: int | None = None,
    ) -> int:
        """Write the file of `genelore export`, and return its number of gene-term pairs."""
        return export(self.lookup, format, path, threshold, ancestors, merge_annotations, taxon)


def load_results(folder: Path | str) -> Results:
    """The tables in a study's folder, such as `results/function/yeast`.

    A table's name is its path without the ending: `metrics`, `predictions`, `ensemble/held_out`. Text comes
    back as it was, without the apostrophe that guards a spreadsheet against formulas.
    """
    folder = Path(folder).expanduser()
    if not (folder / "metrics.tsv").is_file():
        studies = ", ".join(sorted(str(path.parent) for path in folder.glob("*/*/metrics.tsv")))
        cure = f"Name one of {studies}." if studies else "Give results/function/NAME or results/disease/NAME."
        raise InputError(f"is not the folder of a finished study. {cure}", folder)
    files = {}
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        for ending in ENDINGS:
            if path.name.endswith(ending) and not path.name.startswith(".") and path.name not in LEFT_OUT:
                files[path.relative_to(folder).as_posix().removesuffix(ending)] = path
    return Results(folder, files)
