"""The description of a function study."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from genelore.config.common import EvidenceCodes, File, Files, Strict, as_list, locate
from genelore.config.features import Feature, kinds_of
from genelore.config.methods import Method, check_methods, with_baselines
from genelore.config.read_as import ReadAs, check_read_as
from genelore.config.reference_proteins import CONSTRAINTS, TAXONOMY, ConstraintFiles, ReferenceFiles
from genelore.function.reference.registry import METHODS as PROTEOME_METHODS
from genelore.function.registry import METHODS
from genelore.sources.diamond import INSTALL_DIAMOND, has_diamond

Aspect = Literal["process", "function", "component"]
NOT_WITH_ARFF = {
    "ontology",
    "annotations",
    "features",
    "evidence",
    "id_maps",
    "evaluation",
    "taxon",
    "reference",
}


def _also(choice: dict[str, str]) -> Callable[[Any], None]:
    """Tells the JSON schema of a value that validation converts."""
    return lambda schema: schema["anyOf"].insert(0, choice)


class ArffFiles(Strict):
    """A benchmark's published split."""

    train: File
    """Training rows."""
    valid: File | None = None
    """Rows for tuning. Without them, tuning uses a part of `train`."""
    test: File
    """Rows that are only scored."""


class FunctionEvaluation(Strict):
    """Which genes are held out. Give at most one of `folds`, `holdout` and `later_annotations`."""

    folds: int = Field(default=3, ge=2, le=100)
    """Cross-validation with this many folds."""
    holdout: float | None = Field(default=None, gt=0, lt=1)
    """Evaluate on one random share of the annotated genes."""
    later_annotations: File | None = None
    """A time split: evaluate on genes whose first annotation in an aspect is in this later release."""
    groups: Literal["paralogs", "none"] | File = Field(default="paralogs", union_mode="left_to_right")
    """Genes kept in one fold: close paralogs (when there are `sequences`), `none`, or a gene/group table."""

    @model_validator(mode="after")
    def _one_protocol(self) -> Self:
        if len(self.model_fields_set & {"folds", "holdout", "later_annotations"}) > 1:
            raise ValueError("give only one of folds, holdout and later_annotations")
        return self

    @property
    def group_file(self) -> str | None:
        return None if self.groups in ("paralogs", "none") else self.groups


class FunctionStudy(Strict):
    """Give `features` with `annotations`, with a `taxon`, or with both; or else `arff`."""

    ontology: File | None = None
    """The Gene Ontology as OBO. Default: the current release."""
    annotations: File | None = None
    """GAF, gene2go, InterProScan or eggNOG output, or a gene/term table."""
    features: dict[str, Feature] = {}
    """The evidence, under names of your choice."""
    taxon: str | None = Field(None, json_schema_extra=_also({"type": "integer"}))
    """The NCBI id or scientific name of the species or its clade. No impossible term is predicted."""
    reference: ReferenceFiles | None = Field(None, json_schema_extra=_also({"const": "swissprot"}))
    """Annotated proteins of other species to learn from. Without `annotations`, the default is `swissprot`."""
    taxonomy: File | None = None
    """NCBI's `taxdump.tar.gz`, or its `nodes.dmp` with `names.dmp` beside it. Default: the current release."""
    taxon_constraints: ConstraintFiles | None = None
    """Default: GO's of 2026-06."""
    trust_taxon: bool = False
    """Go on even if the best hits in the reference point to another kingdom or phylum."""
    arff: ArffFiles | None = None
    """A hierarchical ARFF benchmark, which holds features, labels and hierarchy."""
    aspects: Annotated[list[Aspect], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """The parts of GO to predict. Default: all three."""
    evidence: EvidenceCodes = "experimental"
    """The annotations to learn from: `experimental`, `all`, or a list of evidence codes."""
    min_genes: int | None = Field(None, ge=0)
    """Keep terms with at least this many annotated genes. Default: 10, and all terms without `annotations`."""
    terms: Annotated[list[str], BeforeValidator(as_list)] = []
    """Also keep these terms and their ancestors, however few genes they have. Give ids or names."""
    id_maps: Files = []
    """Further identifier tables, such as STRING's aliases."""
    read_as: dict[str, ReadAs] = {}
    """By file name: how to read a file that can be read in more than one way."""
    evaluation: FunctionEvaluation = FunctionEvaluation()
    """Which genes are held out."""
    methods: Annotated[list[Method], BeforeValidator(as_list)] = Field(
        [Method(name="ensemble", method="ensemble")], min_length=1
    )
    """The first gives the predictions. The cheap baselines always run too."""

    @field_validator("methods")
    @classmethod
    def _known_methods(cls, methods: list[Method]) -> list[Method]:
        return check_methods(methods, METHODS)

    @model_validator(mode="after")
    def _complete(self, info: ValidationInfo) -> Self:
        check_read_as(self, self.read_as)
        if self.arff and (extra := sorted(self.model_fields_set & NOT_WITH_ARFF)):
            raise ValueError(
                f"an arff study has its own labels, features and split: remove {', '.join(extra)}"
            )
        if not self.arff and not (self.features and (self.annotations or self.taxon or self.reference)):
            raise ValueError(
                "give annotations and at least one entry under features, or else arff. "
                "A proteome without annotations needs its taxon."
            )
        if not self.arff and not self.ontology:
            self.ontology = locate("source:go-current", info)
        self._complete_taxon(info)
        if self.is_proteome:
            return self._complete_proteome()
        if self.min_genes is None:
            self.min_genes = 0 if self.arff else 10
        offered = kinds_of(self.features) | ({"reference"} if self.reference else set())
        if self.arff or offered & {"table", "embeddings", "sequences"}:
            offered.add("numbers")
        self.methods = with_baselines(self.methods, METHODS, offered)
        return self

    def _complete_taxon(self, info: ValidationInfo) -> None:
        if not self.taxon:
            if self.reference or self.taxonomy or self.taxon_constraints:
                raise ValueError("give the study's taxon too, as an NCBI id or a scientific name")
            return
        self.taxonomy = self.taxonomy or locate(TAXONOMY, info)
        self.taxon_constraints = ConstraintFiles.model_validate(
            self.taxon_constraints or CONSTRAINTS, context=info.context
        )
        if self.is_proteome and not self.reference:
            self.reference = ReferenceFiles.model_validate("swissprot", context=info.context)
        if not self.reference:
            return
        if "sequences" not in kinds_of(self.features):
            raise ValueError(
                "a reference needs the study's proteins: add `proteins: {sequences: FILE}` to features"
            )
        if "reference" in self.features:
            raise ValueError("the name 'reference' is taken by the reference's scores. Rename that feature.")
        if self.reference.search == "diamond" and not has_diamond():
            raise ValueError(f"reference.search is diamond, which is not on the PATH. {INSTALL_DIAMOND}")
        self.reference.search = self.reference.search or ("diamond" if has_diamond() else "words")
        self.reference.evidence = self.reference.evidence or (
            self.evidence if self.is_proteome else "experimental"
        )

    def _complete_proteome(self) -> Self:
        unusable = sorted(self.model_fields_set & {"evaluation", "id_maps"})
        used, _ = self.proteins
        unusable += [f"features.{name}" for name in self.features if name != used]
        unusable += [
            method.name for method in self.methods if method.name not in PROTEOME_METHODS or method.options
        ]
        if unusable:
            raise ValueError(
                f"without annotations only one file of sequences can be used: remove {', '.join(unusable)}"
            )
        self.min_genes = self.min_genes or 1
        self.methods = [Method(name=name, method=name) for name in PROTEOME_METHODS]
        return self

    @property
    def is_proteome(self) -> bool:
        """Whether it has no labels of its own, and learns from its reference alone."""
        return not self.arff and not self.annotations

    @property
    def proteins(self) -> tuple[str, Feature]:
        """The first feature of the kind `sequences`, which is what a reference scores."""
        return next((name, feature) for name, feature in self.features.items() if feature.sequences)

    @property
    def evaluated_folds(self) -> list[str]:
        one_split = self.arff or self.evaluation.holdout or self.evaluation.later_annotations
        return ["1"] if one_split else [str(fold + 1) for fold in range(self.evaluation.folds)]

    @property
    def folds(self) -> list[str]:
        """Every fold that the predictions need. Fold 0 holds the genes without annotations."""
        return ["1"] if self.arff else [str(fold) for fold in range(self.evaluation.folds + 1)]

    def folds_of(self, method: Method) -> list[str]:
        return self.folds if method is self.methods[0] else self.evaluated_folds

    @property
    def saves_model(self) -> bool:
        return bool(self.annotations) and METHODS[self.methods[0].method].saves_model
