"""A fitted ensemble in one file of arrays and JSON, so that loading it runs no code."""

import zlib
from dataclasses import fields, is_dataclass
from importlib.metadata import version
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile

from genelore.errors import InputError
from genelore.features.alignment import block_layout
from genelore.features.evidence import Block, Evidence
from genelore.function.ensemble.aspect import AspectModel
from genelore.function.ensemble.closest_genes import ClosestGenes
from genelore.function.ensemble.encoders import (
    DomainEncoder,
    NetworkEncoder,
    ReferenceEncoder,
    TableEncoder,
    WordEncoder,
)
from genelore.function.ensemble.forest import Forest
from genelore.function.ensemble.learner import Ensemble
from genelore.function.ensemble.members import REBUILT
from genelore.function.ensemble.neural import FoldPerceptron, Neural
from genelore.function.ensemble.perceptron import Perceptron
from genelore.function.ensemble.recalibration import Recalibration
from genelore.function.ensemble.ridge import Ridge
from genelore.function.ensemble.stack import Stack
from genelore.function.ensemble.votes import HomologVotes, ReferenceVotes, Votes
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays

FORMAT_VERSION = 3  # raise it whenever a part's fields, or the features that it reads, change
# Earlier formats lack some members, and format 1 the Recalibration, whose default changes nothing.
READABLE_FORMATS = range(1, FORMAT_VERSION + 1)
PART_KEY = "__part__"
# The names that parts have in a file. They stay when a class is renamed.
PARTS: dict[str, type] = {
    "AspectModel": AspectModel,
    "Block": Block,
    "ClosestGenes": ClosestGenes,
    "Domains": DomainEncoder,
    "Evidence": Evidence,
    "FoldNetwork": FoldPerceptron,
    "Forest": Forest,
    "Hierarchy": Hierarchy,
    "HomologVotes": HomologVotes,
    "Network": NetworkEncoder,
    "Neural": Neural,
    "Perceptron": Perceptron,
    "Recalibration": Recalibration,
    "Reference": ReferenceEncoder,
    "ReferenceVotes": ReferenceVotes,
    "Ridge": Ridge,
    "Stack": Stack,
    "Table": TableEncoder,
    "Votes": Votes,
    "Words": WordEncoder,
}
UNSAVED = ("blocks_in_", "leave_one_out_")  # the evidence holds the first, and scoring needs no second
PART_NAMES = {part: name for name, part in PARTS.items()}
# A changed byte in a header reads as a wrong offset, compression, password or shape, each with its own error.
DAMAGE = (
    BadZipFile,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    SyntaxError,
    TokenError,
    TypeError,
    ValueError,
    zlib.error,
)


def save_model(learner: Ensemble, path: Path | str, metadata: dict[str, Any]) -> None:
    """`metadata` holds JSON values. `genelore predict` reads `features`: each one's `kind` and `options`."""
    fitted = {
        name: value for name, value in vars(learner).items() if name.endswith("_") and name not in UNSAVED
    }
    header = {"format_version": FORMAT_VERSION, "genelore": version("genelore"), "metadata": metadata}
    save_arrays({**header, "random_state": learner.random_state, "fitted": _packed(fitted)}, path)


def load_model(path: Path | str) -> tuple[Ensemble, dict[str, Any]]:
    """The learner and its metadata."""
    try:
        saved = load_arrays(path)
        if saved["format_version"] in READABLE_FORMATS:
            fitted = _unpacked(saved["fitted"])
            learner = Ensemble(fitted["hierarchy_"], saved["random_state"])
            for name, value in fitted.items():
                setattr(learner, name, value)
            learner.blocks_in_ = block_layout(learner.evidence_)
            return learner, saved["metadata"]
        writer = f"genelore {saved['genelore']} in format {saved['format_version']}"
    except (FileNotFoundError, IsADirectoryError, PermissionError):
        raise
    except DAMAGE as error:
        raise InputError(
            "is not a genelore model, or is damaged. Copy it or train it again.", path
        ) from error
    raise InputError(
        f"was saved by {writer}, and this genelore reads formats up to {FORMAT_VERSION}. "
        "Install that version, or train the model again.",
        path,
    )


def _packed(value: Any) -> Any:
    if is_dataclass(value):
        kept = [field.name for field in fields(value) if field.metadata != REBUILT]
        return {PART_KEY: PART_NAMES[type(value)]} | {name: _packed(getattr(value, name)) for name in kept}
    if isinstance(value, dict):
        return {key: _packed(item) for key, item in value.items()}
    return [_packed(item) for item in value] if isinstance(value, list) else value


def _unpacked(value: Any) -> Any:
    if isinstance(value, dict):
        items = {key: _unpacked(item) for key, item in value.items() if key != PART_KEY}
        return _part(PARTS[value[PART_KEY]], items) if PART_KEY in value else items
    return [_unpacked(item) for item in value] if isinstance(value, list) else value


def _part(kind: type, items: dict[str, Any]) -> Any:
    if kind is Ridge and "coefficients" in items:  # before format 3
        items["genes"] = len(items["coefficients"])
    return kind(**items)
