"""The parts that both kinds of study are described with."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from genelore.sources.catalog import is_remote, public_reference


def unknown(what: str, name: object, choices: Iterable[str]) -> ValueError:
    choices = list(choices)
    near = get_close_matches(str(name), choices, n=1)
    hint = f"Did you mean '{near[0]}'?" if near else f"The choices are: {', '.join(choices) or 'none'}."
    return ValueError(f"unknown {what} '{name}'. {hint}")


def folder_name(name: str) -> str:
    """The folder for a study or method: its name, less anything that a path or a shell would act on."""
    return re.sub(r"[^\w .+-]|^[ .-]|[ .]$", "_", name)


class Strict(BaseModel):
    """A section of the config, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _suggest_keys(cls, given: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in keys:
                raise unknown("key", key, keys)
        return given


class _FileReference(str):
    """Lets `files_in` tell a file from other text."""


def locate(reference: str, info: ValidationInfo) -> str:
    """Make a path absolute from the config's folder."""
    if info.context is None:
        return reference
    if is_remote(reference):
        reference = public_reference(reference)
    else:
        path = info.context["folder"] / Path(reference).expanduser()
        if not path.is_file():
            raise ValueError(f"there is no file {path}. Relative paths start at the config's folder.")
        reference = str(path)
    return _FileReference(reference)


def files_in(section: Any) -> list[str]:
    """Every file that a section of a parsed config names, once each."""
    if isinstance(section, _FileReference):
        return [str(section)]
    if isinstance(section, BaseModel | dict):
        section = list(dict(section).values())
    parts = section if isinstance(section, list | tuple) else []
    return list(dict.fromkeys(file for part in parts for file in files_in(part)))


def as_list(given: Any) -> Any:
    return given if isinstance(given, list) else [given]


def _evidence_codes(given: Any) -> Any:
    if given in ("experimental", "all"):
        return given
    codes = [str(code).upper() for code in as_list(given)]
    for code in codes:
        if not re.fullmatch("[A-Z]{2,3}", code):
            raise unknown("evidence", code.lower(), ["experimental", "all", "a list of GO evidence codes"])
    return codes


File = Annotated[str, Field(json_schema_extra={"format": "file"}), AfterValidator(locate)]
Files = Annotated[list[File], BeforeValidator(as_list)]
EvidenceCodes = Annotated[Literal["experimental", "all"] | list[str], BeforeValidator(_evidence_codes)]


def check_distinct_folders(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        folder = folder_name(name).casefold()
        if not folder or len(folder) > 100:
            raise ValueError("a name needs 1 to 100 characters")
        if folder in seen:
            raise ValueError(f"'{seen[folder]}' and '{name}' would share a folder. Rename one.")
        seen[folder] = name
