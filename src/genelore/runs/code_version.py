"""A hash of the code behind a step, so that an edit reruns just the steps whose behaviour it can change."""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from genelore.pipeline_files import LIBRARY

_MODULE_NAME = re.compile(r"genelore(?:\.\w+)+")


class _Module(NamedTuple):
    digest: str
    imports: list[Path]


def code_version(script: Path, *chosen: object) -> str:
    """Hash `script` and every genelore module that it imports, directly or not.

    `chosen` is what the script picks at run time: registry entries, or names of modules. Each counts with all of
    its fields, and with the modules that it names.
    """
    return _code_version(script, repr(chosen))


@cache
def _code_version(script: Path, chosen: str) -> str:
    reached: set[Path] = set()
    waiting = [script, *_files_of(_MODULE_NAME.findall(chosen))]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting.extend(_read_module(path).imports)
    digests = sorted(_read_module(path).digest for path in reached)
    return hashlib.sha256(" ".join([chosen, *digests]).encode()).hexdigest()[:16]


@cache
def _read_module(path: Path) -> _Module:
    """The syntax tree has no comments or layout. Docstrings and a registry's entries are taken out of it."""
    tree = ast.parse(path.read_bytes())
    if path.name == "registry.py":
        tree.body = [statement for statement in tree.body if not _lists_methods(statement)]
    imported = []
    for node in _statements(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("genelore"):
            imported += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return _Module(hashlib.sha256(ast.dump(tree).encode()).hexdigest(), _files_of(imported))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and the statements inside it. Walking the expressions too would slow every start."""
    yield node
    for block in ("body", "orelse", "handlers", "finalbody", "cases"):
        for statement in getattr(node, block, ()):
            yield from _statements(statement)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _lists_methods(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name("METHODS")]) | ast.AnnAssign(target=ast.Name("METHODS")):
            return True
    return False


def _files_of(modules: list[str]) -> list[Path]:
    files = (LIBRARY.joinpath(*module.split(".")).with_suffix(".py") for module in modules)
    return [file for file in files if file.is_file()]
