"""The description of a disease study."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from genelore.config.common import EvidenceCodes, File, Files, Strict, as_list, locate
from genelore.config.features import Feature, kinds_of
from genelore.config.known_genes import HUMAN_DISEASES, KnownGenes
from genelore.config.methods import Method, check_methods, with_baselines
from genelore.config.patient import Patient
from genelore.config.read_as import ReadAs, check_read_as
from genelore.disease.registry import METHODS

REGION = r"[\w.]+:[0-9][0-9,_]*[-\u2013][0-9][0-9,_]*"
HUMAN_EVIDENCE = {
    "ontology": "source:go-2019-01-29",
    "annotations": "source:goa-human-2019-01-29",
    "features": {
        "pfam": {"domains": "source:pfam-human-biomart"},
        "ppi": {"network": "source:biogrid-human"},
        "gnomad": {"table": "source:gnomad-2.1"},
        "gtex": {"table": "source:gtex-v7"},
    },
    "domain_names": "source:interpro-names",
}


class DiseaseEvaluation(Strict):
    """How held-out genes are chosen."""

    folds: int = Field(default=3, ge=2, le=100)
    """Cross-validation with this many folds."""
    draws: int = Field(default=10, ge=1, le=100)
    """Balanced draws of unlabeled genes, for `pudi` and its rivals and for the balanced metrics."""
    later_associations: File | None = None
    """A time split instead: judge the ranking by the genes that this later release adds."""
    later_phenotypes: File | None = None
    """The HPO release that goes with `later_associations`. Default: `phenotypes`."""


class DiseaseStudy(Strict):
    """Give `known`, `patient` or `patients`. Without `annotations` and `features`, human evidence is filled in."""

    known: KnownGenes = Field(default_factory=KnownGenes.model_construct)
    """The known genes. A file name, a list of genes or an HPO term can stand for the whole section."""
    patient: Patient | None = None
    """One patient's HPO terms, or a phenopacket, to match against `other_diseases`."""
    patients: Files = []
    """A cohort: phenopackets, or a table with `case`, `phenotypes` and perhaps `excluded`, `candidates` and `gene`."""
    genes: File = Field("source:hgnc-2026-06", validate_default=True)
    """The genes to rank, and their identifiers."""
    ontology: File | None = None
    """The Gene Ontology as OBO. Default: the current release."""
    annotations: File | None = None
    """GO annotations, which are features here."""
    evidence: EvidenceCodes = "all"
    """The annotations to use: `all`, `experimental`, or a list of evidence codes."""
    features: dict[str, Feature] = {}
    """Further evidence, under names of your choice."""
    domain_names: File | None = None
    """For reasons, where the domains come as bare accessions: a table such as `Pfam-A.clans.tsv`."""
    id_maps: Files = []
    """Further identifier tables, such as STRING's aliases."""
    read_as: dict[str, ReadAs] = {}
    """By file name: how to read a file that can be read in more than one way."""
    phenotypes: File | None = None
    """HPO as OBO, to narrow by a term and to compare diseases. Default with `known.phenotype`: 2025-01."""
    titles: File | None = None
    """HPO's `phenotype.hpoa`, for the disease titles that its other files and NCBI's lack."""
    other_diseases: File | None = None
    """Associations that `ensemble` borrows from. Default: `known.associations`, or HPO's with human evidence."""
    negatives: File | None = None
    """Genes known not to cause the disease."""
    candidates: list[str] | Annotated[str, Field(pattern=f"^{REGION}$")] | File | None = Field(
        None, union_mode="left_to_right"
    )
    """Genes to rank among themselves: a list, `chr:start-end`, a file of genes, or BED."""
    coordinates: File | None = None
    """Where genes lie, as MANE, GTF or BED. A region or BED under `candidates` needs it."""
    genome_build: str | None = None
    """The build of both the region and `coordinates`, such as GRCh38."""
    evaluation: DiseaseEvaluation = DiseaseEvaluation()
    """How held-out genes are chosen."""
    methods: Annotated[list[Method], BeforeValidator(as_list)] = Field(
        [Method(name="ensemble", method="ensemble")], min_length=1
    )
    """The first gives the ranking. The baselines that the evidence allows always run too."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in_human(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("annotations") or given.get("features"):
            return given
        known = given.get("known")
        if not (isinstance(known, dict) and known.get("associations")) and "other_diseases" not in given:
            given = HUMAN_DISEASES | given
        return HUMAN_EVIDENCE | given

    @model_validator(mode="before")
    @classmethod
    def _fill_in_diseases_of_patients(cls, given: Any) -> Any:
        """For a patient, the known genes are those of every disease."""
        if not isinstance(given, dict) or not (given.get("patient") or given.get("patients")):
            return given
        known = given.get("known") or {}
        if not isinstance(known, dict) or set(known) - {"associations"}:
            raise ValueError("patient and patients stand in place of known. Give each its own study.")
        diseases = known.get("associations") or given.get("other_diseases")
        if not diseases:
            given, diseases = HUMAN_DISEASES | given, HUMAN_DISEASES["other_diseases"]
        all_diseases = {"known": {"associations": diseases}, "other_diseases": diseases}
        return {"phenotypes": HUMAN_DISEASES["phenotypes"]} | given | all_diseases

    @field_validator("known", "candidates", mode="before")
    @classmethod
    def _suggest_brackets(cls, given: Any, info: ValidationInfo) -> Any:
        is_symbols = isinstance(given, str) and re.fullmatch(r"[A-Z][A-Z0-9-]*([, ]+[A-Z][A-Z0-9-]*)*", given)
        if is_symbols and info.context and not (info.context["folder"] / given).is_file():
            raise ValueError(
                f"there is no file {given}. Genes go in brackets: [{re.sub('[, ]+', ', ', given)}]"
            )
        return given

    @field_validator("methods")
    @classmethod
    def _known_methods(cls, methods: list[Method]) -> list[Method]:
        return check_methods(methods, METHODS)

    @model_validator(mode="after")
    def _complete(self, info: ValidationInfo) -> Self:
        if "known" not in self.model_fields_set:
            raise ValueError("give known, patient or patients")
        if self.patient and self.patients:
            raise ValueError("give only one of patient and patients")
        other_methods = [method.method for method in self.methods] != ["ensemble"]
        if self.has_patients and (other_methods or self.negatives or self.evaluation.later_associations):
            raise ValueError("methods, negatives and a time split go with known genes, not with patients")
        check_read_as(self, self.read_as)
        if self.annotations and not self.ontology:
            self.ontology = locate("source:go-current", info)
        if self.known.phenotype and not self.phenotypes:
            self.phenotypes = locate(HUMAN_DISEASES["phenotypes"], info)
        if "other_diseases" not in self.model_fields_set:
            self.other_diseases = self.known.associations
        if self.evaluation.later_associations and not self.known.associations:
            raise ValueError("a time split needs the earlier release under known.associations")
        if self.evaluation.later_associations and self.other_diseases not in (None, self.known.associations):
            raise ValueError("a time split may borrow only from known.associations: remove other_diseases")
        if self.is_locus and not (self.coordinates and self.genome_build):
            raise ValueError("a region or BED under candidates needs both coordinates and genome_build")
        if not self.has_patients:
            offered = kinds_of(self.features)
            offered |= {key for key in ("annotations", "other_diseases") if getattr(self, key)}
            self.methods = with_baselines(self.methods, METHODS, offered)
        return self

    @property
    def has_patients(self) -> bool:
        return bool(self.patient or self.patients)

    @property
    def is_locus(self) -> bool:
        pattern = rf"(?i){REGION}|.*\.bed(\.gz)?"
        return isinstance(self.candidates, str) and bool(re.fullmatch(pattern, self.candidates))
