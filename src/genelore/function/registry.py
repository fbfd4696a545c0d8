"""The function methods by name. Classes are named, not imported, so that reading this costs nothing."""

METHODS = {
    "ensemble": "genelore.function.ensemble.learner:Ensemble",
    "node_interaction": "genelore.function.per_term:NodeInteraction",
    "tpr_dag": "genelore.function.per_term:TprDag",
    "top_down": "genelore.function.per_term:TopDown",
    "flat": "genelore.function.per_term:Flat",
    "clus_hmc": "genelore.function.clus_hmc:ClusHmc",
    "frequency": "genelore.function.frequency:Frequency",
    "neighbour_vote": "genelore.function.network_baselines:NeighbourVote",
    "network_logistic": "genelore.function.network_baselines:NetworkLogistic",
}
THREADED = ("ensemble", "network_logistic")
NEED_NETWORK = ("neighbour_vote", "network_logistic")
CHEAP_BASELINES = ("frequency", "neighbour_vote")
BASELINES = (*CHEAP_BASELINES, "network_logistic")


def module_of(method: str) -> str:
    return METHODS[method].partition(":")[0]


def is_per_term(method: str) -> bool:
    """Such methods differ only in how they correct one set of per-term classifiers, which they share."""
    return module_of(method) == "genelore.function.per_term"
