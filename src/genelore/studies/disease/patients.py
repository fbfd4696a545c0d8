"""Two answers for each patient: the genes whose diseases match, and the genes that resemble those."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from genelore.chunks import chunks
from genelore.disease.design import Design, design_of
from genelore.disease.known import recency
from genelore.disease.matching import DiseaseProfiles
from genelore.disease.resemblance import Resemblance, example_weights
from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued
from genelore.inputs.patients import Cohort
from genelore.ontology.loading import Ontology
from genelore.storage import load_arrays, save_arrays

CASES_AT_ONCE = 100
WEIGHT_OF_OLDEST = 0.2
MOST_ALIKE_GENES = 100


@dataclass(frozen=True)
class Knowledge:
    """All that does not depend on the patient, and so is worked out once."""

    phenotypes: Ontology
    profiles: DiseaseProfiles
    resemblance: Resemblance
    recency: np.ndarray
    """Of each gene's first disease, from 0 to 1."""

    def save(self, folder: Path | str) -> None:
        self.phenotypes.save(Path(folder, "phenotypes.npz"))
        profiles = vars(self.profiles)
        resemblance = [self.resemblance.components, self.resemblance.projections]
        save_arrays([profiles, resemblance, self.recency], Path(folder, "knowledge.npz"))

    @classmethod
    def load(cls, folder: Path | str, design: Design) -> "Knowledge":
        profiles, resemblance, recent = load_arrays(Path(folder, "knowledge.npz"))
        phenotypes = Ontology.load(Path(folder, "phenotypes.npz"))
        return cls(phenotypes, DiseaseProfiles(**profiles), Resemblance(design, *resemblance), recent)


@dataclass(frozen=True)
class PatientScores:
    """Each has a column per case, which is NaN for a case without a usable term."""

    of_links: np.ndarray
    match: np.ndarray
    """A row for each of `DiseaseProfiles.genes`."""
    gene_weights: np.ndarray
    """A row for each gene of the genome, as in `discovery`: how much it counts as an example."""
    discovery: np.ndarray


def prepare_for_patients(genome: Genome, inputs: DiseaseInputs) -> Knowledge:
    links, phenotypes, genes = inputs.links["known"], inputs.ontologies["phenotypes"], genome.genes["gene"]
    resemblance = Resemblance.of(design_of(genome.evidence, genome.hierarchy))
    return Knowledge(
        phenotypes, DiseaseProfiles.of(links, genes, phenotypes), resemblance, recency(links, genes)
    )


def score_patients(knowledge: Knowledge, cohort: Cohort) -> PatientScores:
    profiles, hierarchy, parts = knowledge.profiles, knowledge.phenotypes.hierarchy, []
    for cases in chunks(len(cohort.cases), CASES_AT_ONCE):
        observed, excluded = cohort.observed[cases], cohort.excluded[cases]
        of_links = profiles.fit_of_links(hierarchy, observed, excluded)
        # Without borrowing, a gene's own disease cannot lend its fit to the genes that would then point at it.
        own_fit = profiles.best_by_gene(profiles.fit_of_links(hierarchy, observed, excluded, borrow=False))
        weights = _gene_weights(knowledge, own_fit)
        scores = (of_links, profiles.best_by_gene(of_links), weights, knowledge.resemblance.scores(weights))
        parts.append([np.where(observed.sum(axis=1) > 0, each, np.nan).astype(np.float32) for each in scores])
    return PatientScores(*map(np.hstack, zip(*parts, strict=True)))


def _gene_weights(knowledge: Knowledge, fit: np.ndarray) -> np.ndarray:
    """Genes count by how far their fit is above average. Those found lately are more like those still to be found."""
    z_scores = (fit - fit.mean(axis=0)) / np.maximum(fit.std(axis=0), 1e-9)
    weights = np.zeros((len(knowledge.recency), fit.shape[1]), np.float32)
    weights[knowledge.profiles.genes] = example_weights(z_scores)
    return weights * (WEIGHT_OF_OLDEST + knowledge.recency[:, None]).astype(np.float32)


def describe_cases(
    cohort: Cohort, profiles: DiseaseProfiles, phenotypes: Ontology
) -> tuple[pd.DataFrame, Ledgers]:
    """The cases with the terms that were used and a `note` on any that say too little; and the cohort's ledgers."""
    hierarchy, ledgers = phenotypes.hierarchy, continued(cohort.ledgers)
    names = hierarchy.names + " (" + hierarchy.terms + ")"
    cases = cohort.cases.assign(
        phenotypes=["; ".join(names[terms]) for terms in cohort.observed.tolil().rows],
        excluded=["; ".join(names[terms]) for terms in cohort.excluded.tolil().rows],
        candidates=pd.array([None if genes is None else len(genes) for genes in cohort.candidates], "Int64"),
        note="",
    )
    alike = pd.Series(profiles.genes_with_every_term(cohort.observed))
    is_empty = cases["phenotypes"] == ""
    is_vague = (alike > MOST_ALIKE_GENES) & ~is_empty
    cases.loc[is_empty, "note"] = "No term could be used, so no gene is ranked."
    cases.loc[is_vague, "note"] = alike[is_vague].map(
        "The terms are too vague: {:,} genes have a disease with all of them. Add more specific findings.".format
    )
    ledger = ledgers["patient" if "patient" in ledgers else "patients"]
    ledger.warn("cases without a usable term, not ranked", list(cases["case"][is_empty]))
    ledger.warn(
        f"cases whose terms are too vague, as over {MOST_ALIKE_GENES} genes have a disease with all of them",
        list(cases["case"][is_vague]),
    )
    columns = ["case", "phenotypes", "excluded", "unused_terms", "candidates", "note", "gene"]
    return cases[columns], dict(ledgers)
