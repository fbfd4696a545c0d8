"""The description of a source of evidence."""

from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from genelore.config.common import File, Strict

FEATURE_KINDS = ("table", "network", "sequences", "domains", "embeddings", "hits", "knockouts")


class Feature(Strict):
    """One source of evidence. Give exactly one of the seven kinds."""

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
    knockouts: File | None = None
    """The phenotypes of each gene's mouse knockouts: MGI's `HMD_HumanPhenotype.rpt`."""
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


def has_network(features: dict[str, Feature]) -> bool:
    return any(feature.kind in ("network", "hits") for feature in features.values())


def kinds_of(features: dict[str, Feature]) -> set[str]:
    """Hits count as a network too."""
    return {feature.kind for feature in features.values()} | ({"network"} if has_network(features) else set())
