"""The description of a reference of annotated proteins, and of GO's taxon constraints."""

from typing import Any, Literal

from pydantic import Field, model_validator

from genelore.config.common import EvidenceCodes, File, Files, Strict, unknown

SWISSPROT = "source:swissprot-current"
TAXONOMY = "source:ncbi-taxonomy-current"
CONSTRAINTS = {
    name: f"source:go-{name.replace('_', '-')}-2026-06" for name in ("only_in", "never_in", "groupings")
}


class ReferenceFiles(Strict):
    """Annotated proteins of other species. `reference: swissprot` stands for the defaults."""

    sequences: Files = Field([SWISSPROT], min_length=1, validate_default=True)
    """FASTA or GenBank, or UniProt flat files. A protein's taxon comes from `OX=` or from the annotations."""
    annotations: Files = []
    """GAFs or gene/term tables. Default: the terms in the flat files."""
    evidence: EvidenceCodes | None = None
    """The annotations to learn from. Default: `experimental`; in a study without annotations, its `evidence`."""
    search: Literal["diamond", "words"] | None = None
    """How homologs are found. Default: DIAMOND if it is installed, else sequence words."""
    embeddings: str | None = None
    """An ESM-2 model's hub name or absolute folder, whose embeddings join the evidence. Needs the `esm` extra."""

    @model_validator(mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        if isinstance(given, str) and given != "swissprot":
            raise unknown("reference", given, ["swissprot", "{sequences: FILE, annotations: FILE}"])
        return {} if given == "swissprot" else given


class ConstraintFiles(Strict):
    """GO's tables of the terms that some taxa cannot have."""

    only_in: File
    """`only_in_taxon.tsv`."""
    never_in: File
    """`never_in_taxon.tsv`."""
    groupings: File
    """`go-taxon-groupings.obo`, which defines unions such as Prokaryota."""
