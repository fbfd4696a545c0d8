"""Sizes past which an input is refused before it fills the memory. All are well above a real genome's."""

from pathlib import Path
from zipfile import ZipFile

from genelore.errors import InputError

LIMITS = {
    "unpacked bytes": 2_000_000_000,
    "lines": 60_000_000,
    "cells": 400_000_000,
    "columns": 100_000,
    "genes": 2_000_000,
    "terms": 500_000,
    "edges": 50_000_000,
}


def check_size(number: int, what: str, path: Path | str) -> None:
    if number > LIMITS[what]:
        raise InputError(
            f"has more than {LIMITS[what]:,} {what}, the most that genelore reads. "
            "Cut it down to one organism, or to the rows and columns that you need.",
            path,
        )


def check_unpacked_size(archive: ZipFile, path: Path | str) -> None:
    check_size(sum(member.file_size for member in archive.infolist()), "unpacked bytes", path)
