"""The function methods by name."""

from dataclasses import dataclass

from genelore.traits import Traits


@dataclass(frozen=True)
class FunctionTraits(Traits):
    most_threads: int = 1
    """How many threads one fit can use well. It gets them as `n_jobs`."""
    per_term: bool = False
    """It only corrects the scores of per-term classifiers, which all such methods share."""
    size_limited: bool = False
    """Its learner's `check_size(training genes)` refuses a study that is too large."""
    saves_model: bool = False
    reads: tuple[str, ...] | None = None
    """The kinds of block that it reads, if not all. Its reasons name no others."""


AS_ONE_TABLE = ("table", "embeddings", "domains", "network")


def _per_term(learner: str, correction: str) -> FunctionTraits:
    return FunctionTraits(
        f"genelore.function.per_term:{learner}",
        f"one classifier per term (Feng, Fu and Zheng 2017) {correction}",
        per_term=True,
        size_limited=True,
        reads=AS_ONE_TABLE,
    )


METHODS = {
    "ensemble": FunctionTraits(
        "genelore.function.ensemble.learner:Ensemble",
        "a stack of kernel ridge regression and, as the evidence allows, neural networks, a forest and "
        "the votes of similar and linked genes",
        most_threads=4,
        saves_model=True,
    ),
    "node_interaction": _per_term("NodeInteraction", "with the node interaction correction"),
    "tpr_dag": _per_term("TprDag", "with the TPR-DAG correction"),
    "top_down": _per_term("TopDown", "with each score capped at its parents'"),
    "flat": _per_term("Flat", "without a correction"),
    "clus_hmc": FunctionTraits(
        "genelore.function.clus_hmc:ClusHmc",
        "a predictive clustering tree over all terms",
        reads=AS_ONE_TABLE,
    ),
    "frequency": FunctionTraits(
        "genelore.function.frequency:Frequency",
        "a score of each term's share of the training genes, the same for every gene",
        baseline=True,
    ),
    "nearest_neighbours": FunctionTraits(
        "genelore.function.plain_votes:NearestNeighbours",
        "a vote among the annotated genes with the most similar measurements or protein composition",
        needs=("numbers",),
        reads=("table", "embeddings"),
        baseline=True,
    ),
    "homolog_vote": FunctionTraits(
        "genelore.function.plain_votes:HomologVote",
        "a vote among a gene's annotated homologs",
        needs=("sequences",),
        reads=("kmers",),
        baseline=True,
    ),
    "domain_vote": FunctionTraits(
        "genelore.function.plain_votes:DomainVote",
        "a vote among the annotated genes that share a domain",
        needs=("domains",),
        reads=("domains", "families"),
        baseline=True,
    ),
    "reference_alone": FunctionTraits(
        "genelore.function.reference_alone:ReferenceAlone",
        "the scores from other species' annotations, without the study's own",
        needs=("reference",),
        reads=("reference",),
        baseline=True,
    ),
    "neighbour_vote": FunctionTraits(
        "genelore.function.network_baselines:NeighbourVote",
        "a vote among a gene's annotated network neighbours",
        needs=("network",),
        reads=("network",),
        baseline=True,
    ),
    "network_logistic": FunctionTraits(
        "genelore.function.network_baselines:NetworkLogistic",
        "a logistic regression on the network",
        needs=("network",),
        reads=("network",),
        baseline=True,
        only_on_request=True,
        most_threads=4,
    ),
}
