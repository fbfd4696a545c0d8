"""Rough time and memory for a study, scaled by size from runs of the example and the benchmarks."""

from dataclasses import dataclass

from genelore.config.disease import DiseaseStudy
from genelore.config.function import FunctionStudy
from genelore.function.ensemble.ridge import MAX_GENES
from genelore.function.registry import is_per_term
from genelore.studies.disease.data import CANDIDATE_FOLDS, DiseaseData
from genelore.studies.function.data import FunctionData

START_UP_SECONDS = 4


@dataclass(frozen=True)
class Cost:
    core_seconds: float = 0
    gigabytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.core_seconds + other.core_seconds, max(self.gigabytes, other.gigabytes))

    def __str__(self) -> str:
        minutes = max(1, round(self.core_seconds / 60))
        return f"roughly {minutes:,} min of one core, and {self.gigabytes:.1f} GB for the largest job"


def function_cost(study: FunctionStudy, data: FunctionData) -> Cost:
    thousands, terms = len(data.training_rows(1)) / 1000, len(data.hierarchy)
    million_cells = len(data.genes) * terms / 1e6
    cost = Cost()
    for method in study.methods:
        fits = len(study.folds_of(method))
        if is_per_term(method.method):
            seconds, gigabytes = 0.02 * terms * thousands**2, 0.02 * thousands**2
        else:
            rate = {"ensemble": 3.0, "network_logistic": 8.0, "clus_hmc": 1.0}.get(method.method, 0.1)
            learnt_from = min(thousands, MAX_GENES / 1000) if method.method == "ensemble" else thousands
            seconds, gigabytes = rate * learnt_from * (1 + terms / 1000), 0.012 * million_cells
        cost += Cost(fits * (START_UP_SECONDS + seconds) + million_cells, 1 + gigabytes)
    return cost


def disease_cost(study: DiseaseStudy, data: DiseaseData) -> Cost:
    genomes, thousands_known = len(data.labels) / 19_000, data.known.sum() / 1000
    balanced_fits = study.evaluation.draws * (study.evaluation.folds + CANDIDATE_FOLDS)
    cost = Cost()
    for method in study.methods:
        if method.method in ("pudi", "prodige", "smalter"):
            cost += Cost(25 * genomes + balanced_fits * thousands_known**2, 1.3 + 0.05 * thousands_known**2)
        else:
            cost += Cost(
                START_UP_SECONDS + (30 if method.method == "ensemble" else 1) * genomes, 1 + 0.5 * genomes
            )
    return cost


def embedding_cost(residues: int) -> Cost:
    return Cost(residues / 3500, 1.5)
