"""The disease methods by name."""

from dataclasses import dataclass

from genelore.traits import Traits


@dataclass(frozen=True)
class DiseaseTraits(Traits):
    uses_similarity: bool = False
    """It gets each gene's Wang similarity to the GO terms, in place of the terms."""
    uses_design: bool = False
    """It learns from the columns of `design.py`."""
    partitions: bool = False
    """It divides the unlabeled genes as PUDI does, and writes `partition.tsv`."""
    draw_limit: str = ""
    """The `module:function` that refuses a balanced draw of too many genes."""
    network_limit: str = ""
    """The `module:function` that refuses a network over too many genes."""


TOPOLOGY_LIMIT = "genelore.disease.network:check_topology_size"


def _svm(learner: str, phrase: str, partitions: bool = False) -> DiseaseTraits:
    return DiseaseTraits(
        learner,
        phrase,
        uses_similarity=True,
        partitions=partitions,
        draw_limit="genelore.disease.svm:check_svm_size",
        network_limit=TOPOLOGY_LIMIT,
    )


METHODS = {
    "ensemble": DiseaseTraits(
        "genelore.disease.ensemble:Ensemble",
        "a blend of linear models that learn from the known genes against all others",
        uses_design=True,
    ),
    "resemblance": DiseaseTraits(
        "genelore.disease.ensemble:ResemblanceEnsemble",
        "ridge regressions that find genes like the known ones and like those of similar diseases",
        uses_design=True,
    ),
    "pudi": _svm(
        "genelore.disease.pudi:Pudi",
        "a weighted SVM over a partition of the unlabeled genes (Yang et al. 2012)",
        partitions=True,
    ),
    "prodige": _svm(
        "genelore.disease.rivals:Prodige",
        "a bag of biased SVMs (Mordelet and Vert 2011)",
    ),
    "smalter": _svm(
        "genelore.disease.rivals:Smalter",
        "an SVM that takes unlabeled genes for negatives (Smalter et al. 2007)",
    ),
    "xu": DiseaseTraits(
        "genelore.disease.rivals:Xu",
        "a nearest-neighbour vote on network features (Xu and Li 2006)",
        needs=("network",),
        network_limit=TOPOLOGY_LIMIT,
    ),
    "any_disease": DiseaseTraits(
        "genelore.disease.plain_models:AnyDisease",
        "a logistic regression on all the evidence that tells any disease gene from the rest, blind to the phenotype",
        uses_design=True,
        needs=("other_diseases",),
        baseline=True,
    ),
    "logistic": DiseaseTraits(
        "genelore.disease.plain_models:Logistic",
        "one logistic regression on all the evidence",
        uses_design=True,
        baseline=True,
    ),
    "best_column": DiseaseTraits(
        "genelore.disease.plain_models:BestColumn",
        "a ranking by the one number that best tells the known genes apart in training",
        uses_design=True,
        baseline=True,
    ),
    "annotation_count": DiseaseTraits(
        "genelore.disease.baselines:AnnotationCount",
        "a ranking by number of GO annotations",
        needs=("annotations",),
        baseline=True,
    ),
    "degree": DiseaseTraits(
        "genelore.disease.baselines:Degree",
        "a ranking by number of network partners",
        needs=("network",),
        baseline=True,
    ),
    "random_walk": DiseaseTraits(
        "genelore.disease.baselines:RandomWalk",
        "a random walk that restarts at the known genes",
        needs=("network",),
        baseline=True,
    ),
    "network_logistic": DiseaseTraits(
        "genelore.disease.baselines:NetworkLogistic",
        "a logistic regression on a gene's network partners",
        needs=("network",),
        baseline=True,
    ),
}
