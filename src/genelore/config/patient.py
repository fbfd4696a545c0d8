"""The description of one patient."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from genelore.config.common import File, Strict, as_list
from genelore.config.known_genes import HPO_TERM


def _hpo_id(text: str) -> str:
    if not re.fullmatch(HPO_TERM, text):
        raise ValueError(f"'{text}' is no HPO id. Write a list of ids such as [HP:0001166, HP:0001083].")
    return text


Terms = Annotated[list[Annotated[str, AfterValidator(_hpo_id)]], BeforeValidator(as_list)]


class Patient(Strict):
    """Give `phenotypes` or `file`. A list of terms or a file name can stand for the whole section."""

    phenotypes: Terms = []
    """The HPO terms that the patient shows."""
    excluded: Terms = []
    """Terms that were looked for and are absent."""
    file: File | None = None
    """A GA4GH phenopacket as JSON, or HPO ids, one a line."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given
        return {"phenotypes" if isinstance(given, list) or str(given).startswith("HP:") else "file": given}

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.phenotypes) == bool(self.file):
            raise ValueError("give either phenotypes or file")
        return self
