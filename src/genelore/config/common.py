"""The parts that both kinds of study are described with."""

import inspect
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from genelore.sources.catalog import find_source, is_remote

FEATURE_KINDS = ("table", "network", "sequences", "domains", "embeddings", "hits")
SET_BY_THE_WORKFLOW = {"hierarchy", "random_state", "n_jobs"}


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
        find_source(reference)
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


class Feature(Strict):
    """One source of evidence. Give exactly one of the six kinds."""

    table: File | None = None
    """Numbers with a row per gene, such as expression."""
    network: File | None = None
    """Pairs of genes, with or without weights."""
    sequences: File | None = None
    """Proteins as FASTA or GenBank."""
    domains: File | None = None
    """Protein families per gene."""
    embeddings: File | None = None
    """A vector per gene, or proteins to embed with ESM-2."""
    hits: File | None = None
    """BLAST or DIAMOND hits among the genes, in tabular form."""
    columns: list[str] | None = None
    """For `table`: use only these columns."""
    log: bool | None = None
    """For `table`: take log2(x + 1). Default: only if the numbers look like raw counts."""
    model: str | None = None
    """For `embeddings` of proteins: the ESM-2 model's hub name or folder."""

    @model_validator(mode="after")
    def _one_kind(self, info: ValidationInfo) -> Self:
        if sum(getattr(self, kind) is not None for kind in FEATURE_KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(FEATURE_KINDS)}")
        for option, kind in (("columns", "table"), ("log", "table"), ("model", "embeddings")):
            if option in self.options and self.kind != kind:
                raise ValueError(f"'{option}' goes only with '{kind}'")
        if self.model and info.context and (folder := info.context["folder"] / self.model).is_dir():
            self.model = str(folder)
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in FEATURE_KINDS if getattr(self, kind) is not None)

    @property
    def file(self) -> str:
        return str(getattr(self, self.kind))

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(exclude=set(FEATURE_KINDS), exclude_none=True)


class Method(BaseModel):
    """A method's name, or `{name: ..., method: ..., option: value}` for a variant."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, use_attribute_docstrings=True)

    name: str = Field(min_length=1)
    """What the results call it."""
    method: str
    """The method that it runs."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        given = given if isinstance(given, dict) else {"name": given}
        return {"name": given.get("method"), "method": given.get("name")} | given

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


def check_methods(methods: list[Method], registry: Mapping[str, str]) -> list[Method]:
    """Check names and options against a registry of "module:Class" strings."""
    check_distinct_folders([method.name for method in methods])
    for method in methods:
        if method.method not in registry:
            raise unknown("method", method.method, registry)
        if method.name in registry and method.name != method.method:
            raise ValueError(f"'{method.name}' is another method's name. Give this variant its own.")
        if method.options:  # Only then is the learner worth importing.
            _check_options(method, resolve_name(registry[method.method]))
    return methods


def _check_options(method: Method, learner: type) -> None:
    parameters = inspect.signature(learner, eval_str=True).parameters
    allowed = [name for name in parameters if name not in SET_BY_THE_WORKFLOW]
    for option, value in method.options.items():
        if option not in allowed:
            raise unknown(f"option of {method.method}", option, allowed)
        try:
            setattr(method, option, TypeAdapter(parameters[option].annotation).validate_python(value))
        except ValidationError as error:
            raise ValueError(f"{method.name}.{option}: {error.errors()[0]['msg']}") from None


def check_distinct_folders(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        folder = folder_name(name).casefold()
        if not folder or len(folder) > 100:
            raise ValueError("a name needs 1 to 100 characters")
        if folder in seen:
            raise ValueError(f"'{seen[folder]}' and '{name}' would share a folder. Rename one.")
        seen[folder] = name
