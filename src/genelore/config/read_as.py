"""How to read a file that can be read in more than one way."""

from pathlib import PurePath
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from genelore.config.common import Strict, files_in, unknown
from genelore.sources.catalog import find_source, is_remote


class ReadAs(Strict):
    """Needed only when genelore asks for it. A column is given by its name, or by its number from 1."""

    gene_column: str | None = None
    """The column that names the genes."""
    ends: Annotated[list[str], Field(min_length=2, max_length=2)] | None = None
    """For a network: the two columns that name an edge's genes."""
    weight: str | None = None
    """For a network: the column of weights, or `none`."""
    sheet: str | None = None
    """For a workbook: the name of the sheet."""
    ids: Literal["entrez", "hgnc", "omim", "mgi", "rgd"] | None = None
    """The kind of id that bare numbers are. Default: what the column's name says, or else `entrez`."""


def is_file_named(path: str, name: str) -> bool:
    """Whether `name` is the file's name, perhaps with folders before it."""
    parts = PurePath(name).parts
    return PurePath(path).parts[-len(parts) :] == parts


def check_read_as(study: BaseModel, read_as: dict[str, Any]) -> None:
    paths = [find_source(file).file if is_remote(file) else file for file in files_in(study)]
    for name in read_as:
        if paths and not any(is_file_named(path, name) for path in paths):
            raise unknown("file under read_as", name, (PurePath(path).name for path in paths))
