"""The description of a disease study's known genes."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from genelore.config.common import File, Strict, as_list, locate

HPO_TERM = r"HP:\d{7}"
OTHER_TERM = r"(?i)(GO|HP|O?MIM|ORPHA|MONDO|DOID)[:_]\d+"
OTHER_TERMS = {
    "GO": "To find more genes with a GO term, use a function study.",
    "HP": "Write it as HP: and seven digits, apart from any genes.",
}
HUMAN_DISEASES = {
    "other_diseases": "source:hpo-genes-2025-01",
    "phenotypes": "source:hp-2025-01",
    "titles": "source:hpo-diseases-2025-01",
}

Words = Annotated[list[str], BeforeValidator(as_list)]
Flag = Literal[
    "orphanet", "susceptibility", "non-disease", "provisional", "modifier", "molecular basis unknown"
]


class KnownGenes(Strict):
    """Give one of `genes`, `list`, `associations` and `sets`; or just `phenotype`, for HPO's associations.

    A gene is known if one of its rows passes every narrowing key.
    """

    genes: Words = []
    """The genes themselves."""
    gene_list: File | None = Field(None, alias="list")
    """A plain list, or any table with a gene column."""
    associations: File | None = None
    """Gene-disease links from OMIM, NCBI or HPO, or a table with gene and disease or class columns."""
    sets: File | None = None
    """A GMT file or class table. Each set becomes a study, named `study-set`."""
    phenotype: Annotated[list[Annotated[str, Field(pattern=f"^{HPO_TERM}$")]], BeforeValidator(as_list)] = []
    """Narrow to these HPO terms and the terms below them."""
    min_frequency: float = Field(default=0, ge=0, le=1)
    """With `phenotype`: the least share of patients that show it. Rows that state none are kept."""
    diseases: Words = []
    """Narrow to these OMIM numbers, or other disease ids."""
    title: Words = []
    """Narrow to diseases whose title holds one of these words or phrases."""
    classes: Words = Field([], alias="class")
    """Narrow to these classes or sets."""
    exclude: Words = []
    """Genes, or diseases as `OMIM:123456`, to leave out."""
    include: Annotated[list[Flag], BeforeValidator(as_list)] = []
    """Links to keep that are left out by default."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given
        if all(re.fullmatch(HPO_TERM, str(item)) for item in as_list(given)):
            return {"phenotype": given}
        if term := next(filter(None, (re.fullmatch(OTHER_TERM, str(item)) for item in as_list(given))), None):
            cure = OTHER_TERMS.get(term[1].upper(), "Give `associations` too, and put it under `diseases`.")
            raise ValueError(f"{term[0]} is neither a file, a gene nor an HPO term. {cure}")
        return {"genes": given} if isinstance(given, list) else {"list": given}

    @model_validator(mode="after")
    def _one_source(self, info: ValidationInfo) -> Self:
        sources = [source for source in (self.genes, self.gene_list, self.associations, self.sets) if source]
        if not sources and self.phenotype:
            self.associations = locate(HUMAN_DISEASES["other_diseases"], info)
        elif len(sources) != 1:
            raise ValueError("give exactly one of genes, list, associations and sets")
        if self.min_frequency and not self.phenotype:
            raise ValueError("min_frequency goes only with phenotype")
        return self

    @property
    def file(self) -> str | None:
        return self.gene_list or self.associations or self.sets

    @property
    def is_many(self) -> bool:
        is_gmt = re.search(r"(?i)\.gmt(\.gz)?$", self.file or "")
        return bool(self.sets or (is_gmt and len(self.classes) != 1))
