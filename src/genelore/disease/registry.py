"""The disease methods by name."""

METHODS = {
    "ensemble": "genelore.disease.ensemble:Ensemble",
    "pudi": "genelore.disease.pudi:Pudi",
    "prodige": "genelore.disease.rivals:Prodige",
    "smalter": "genelore.disease.rivals:Smalter",
    "xu": "genelore.disease.rivals:Xu",
    "network_logistic": "genelore.disease.baselines:NetworkLogistic",
    "random_walk": "genelore.disease.baselines:RandomWalk",
    "degree": "genelore.disease.baselines:Degree",
    "annotation_count": "genelore.disease.baselines:AnnotationCount",
}
NEED_NETWORK = ("xu", "network_logistic", "random_walk", "degree")
NEED_SIMILARITY = ("pudi", "prodige", "smalter")
BASELINES = ("annotation_count", "degree", "random_walk", "network_logistic")
