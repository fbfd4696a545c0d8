"""A hash of the library code behind a step, so that editing a module reruns just the steps that use it."""

import hashlib
import re
from functools import cache
from pathlib import Path

from genelore.pipeline_files import LIBRARY

_IMPORT = re.compile(r"^\s*from (genelore[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def code_version(script: Path, *modules: str) -> str:
    """Hash `script`, `modules` and every genelore module that they import, directly or not."""
    reached: set[Path] = set()
    waiting = [script, *map(_file_of, modules)]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting.extend(_imported_by(path))
    # A registry only names classes: a new line in it must not retrain the other methods.
    contents = sorted(path.read_bytes() for path in reached if path.name != "registry.py")
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _file_of(module: str) -> Path:
    return LIBRARY.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imported_by(path: Path) -> list[Path]:
    candidates = []
    for module, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
        candidates += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    return [file for file in map(_file_of, candidates) if file.is_file()]
