"""The description of a function study."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from genelore.config.common import (
    EvidenceCodes,
    File,
    Files,
    Strict,
    as_list,
    locate,
)
from genelore.config.features import Feature, kinds_of
from genelore.config.methods import Method, check_methods, with_baselines
from genelore.config.read_as import ReadAs, check_read_as
from genelore.function.registry import METHODS

Aspect = Literal["process", "function", "component"]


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
    """Give `ontology`, `annotations` and `features`, or else `arff`."""

    ontology: File | None = None
    """The Gene Ontology as OBO. Default: the current release."""
    annotations: File | None = None
    """GAF, gene2go, InterProScan or eggNOG output, or a gene/term table."""
    features: dict[str, Feature] = {}
    """The evidence, under names of your choice."""
    arff: ArffFiles | None = None
    """A hierarchical ARFF benchmark, which holds features, labels and hierarchy."""
    aspects: Annotated[list[Aspect], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """The parts of GO to predict. Default: all three."""
    evidence: EvidenceCodes = "experimental"
    """The annotations to learn from: `experimental`, `all`, or a list of evidence codes."""
    min_genes: int | None = Field(None, ge=0)
    """Keep terms with at least this many annotated genes. Default: 10, and all terms for `arff`."""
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
        from_files = {"ontology", "annotations", "features", "evidence", "id_maps", "evaluation"}
        if self.arff and (extra := sorted(self.model_fields_set & from_files)):
            raise ValueError(
                f"an arff study has its own labels, features and split: remove {', '.join(extra)}"
            )
        if not self.arff and not (self.annotations and self.features):
            raise ValueError("give annotations and at least one entry under features, or else arff")
        if not self.arff and not self.ontology:
            self.ontology = locate("source:go-current", info)
        if self.min_genes is None:
            self.min_genes = 0 if self.arff else 10
        offered = kinds_of(self.features)
        if self.arff or offered & {"table", "embeddings", "sequences"}:
            offered.add("numbers")
        self.methods = with_baselines(self.methods, METHODS, offered)
        return self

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
        return not self.arff and METHODS[self.methods[0].method].saves_model
