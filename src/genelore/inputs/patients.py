"""A study's patients, with their terms placed in its HPO release and their genes in its genome."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.disease import DiseaseStudy
from genelore.disease.matching import is_abnormality
from genelore.errors import InputError
from genelore.formats.patients import Case, read_patients
from genelore.inputs.candidates import OWN_COLUMN, read_candidates
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.disease import on_genome
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology


@dataclass(frozen=True)
class Cohort:
    cases: pd.DataFrame
    """`case gene unused_terms`, where `gene` is the causal one or ""."""
    observed: sparse.csr_array
    """Cases by the terms of the hierarchy, as is `excluded`."""
    excluded: sparse.csr_array
    candidates: list[np.ndarray | None]
    """For each case, the positions of the genes to list, or None for the genome."""
    ledgers: Ledgers
    own_columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    """By a gene's position, the user's columns in the file of `candidates`."""


def read_cohort(study: DiseaseStudy, name: str, files: Files, genome: Genome, phenotypes: Ontology) -> Cohort:
    """A lone `patient` is a cohort of one, called `name`."""
    shared, ledgers = read_candidates(study, files, genome)
    ledgers = continued(ledgers)
    ledger = ledgers["patient" if study.patient else "patients"]
    cases = _cases(study, name, StudyFiles(files, study.read_as), ledger)
    observed, excluded, unused = _terms(cases, phenotypes, ledger)
    causal = _genes([[case.gene] if case.gene else [] for case in cases], "causal genes", genome, ledgers)
    own = _genes([case.candidates for case in cases], "the cases' candidates", genome, ledgers)
    genes, candidates = genome.genes["gene"], []
    shared_genes = None if shared is None else shared["gene"]
    for case, own_genes in zip(cases, own, strict=True):
        listed = own_genes if case.candidates else shared_genes
        candidates.append(None if listed is None else np.flatnonzero(genes.isin(listed)))
    table = {
        "case": [case.name for case in cases],
        "gene": list(map("".join, causal)),
        "unused_terms": unused,
    }
    own_columns = pd.DataFrame()
    if shared is not None:
        own_columns = shared.set_index("gene").filter(regex=f"^{OWN_COLUMN}")
        own_columns = own_columns.reindex(genes, fill_value="").reset_index(drop=True)
    return Cohort(pd.DataFrame(table), observed, excluded, candidates, dict(ledgers), own_columns)


def _cases(study: DiseaseStudy, name: str, files: StudyFiles, ledger: Ledger) -> list[Case]:
    patient = study.patient
    listed = [patient.file] if patient else study.patients
    cases = [
        case for file in listed if file for case in read_patients(files.path(file), ledger, files.clues(file))
    ]
    if patient:
        if len(cases) > 1:
            raise InputError(
                f"holds {len(cases)} patients. Put it under `patients`.", files.path(patient.file)
            )
        case = cases[0] if cases else Case(name, patient.phenotypes)
        cases = [replace(case, name=name, excluded=case.excluded + patient.excluded)]
    for repeated, count in Counter(case.name for case in cases).most_common(1):
        if count > 1:
            raise InputError(
                f"{count} cases are called '{repeated}'. Give each one row and a name of its own."
            )
    ledger.count("cases", len(cases))
    return cases


def _terms(
    cases: list[Case], phenotypes: Ontology, ledger: Ledger
) -> tuple[sparse.csr_array, sparse.csr_array, list[str]]:
    """The observed and excluded terms that count, and for each case the others as text."""
    hierarchy = phenotypes.hierarchy
    rows = [
        (row, term, is_excluded)
        for row, case in enumerate(cases)
        for terms, is_excluded in ((case.phenotypes, False), (case.excluded, True))
        for term in terms
    ]
    given = pd.DataFrame(rows, columns=["row", "id", "is_excluded"]).drop_duplicates()
    given = given.astype({"row": int, "id": "str", "is_excluded": bool})
    current = given["id"].map(lambda term: phenotypes.replacements.get(term, term)).astype("str")
    replaced = (given["id"] + " by " + current)[current != given["id"]].unique()
    ledger.count("replaced terms followed", len(replaced), replaced)
    given["term"] = hierarchy.positions(current)
    is_unknown = given["term"] < 0
    is_finding = ~is_unknown & is_abnormality(hierarchy)[given["term"]]

    def marked(chosen: pd.Series) -> sparse.csr_array:
        cells = (given["row"][chosen], given["term"][chosen])
        return sparse.csr_array((np.ones(chosen.sum(), bool), cells), shape=(len(cases), len(hierarchy)))

    implied = hierarchy.close(marked(is_finding & ~given["is_excluded"]))
    if not implied.nnz:
        named = ", ".join(given["id"][~given["is_excluded"]][:5]) or "none is given"
        raise InputError(
            f"no observed term is a phenotypic abnormality of this HPO release ({named}). Check the ids."
        )
    is_implied = implied[given["row"].to_numpy(), given["term"].to_numpy()]
    unused = {
        "terms that this HPO release lacks": is_unknown,
        "terms that are no phenotypic abnormality": ~is_unknown & ~is_finding,
        "excluded terms that an observed term implies": given["is_excluded"] & is_implied & is_finding,
    }
    for what, chosen in unused.items():
        ledger.warn(f"{what}, not used", list(given["id"][chosen].unique()))
    is_unused = np.any(list(unused.values()), axis=0)
    unused_by_case = (
        given[is_unused].groupby("row")["id"].agg("; ".join).reindex(range(len(cases)), fill_value="")
    )
    # A term above another of the patient's says nothing more.
    observed = implied > implied @ hierarchy.edges
    excluded = marked(given["is_excluded"] & ~is_unused)
    return observed.astype(np.float32), excluded.astype(np.float32), list(unused_by_case)


def _genes(by_case: list[list[str]], what: str, genome: Genome, ledgers: Ledgers) -> list[list[str]]:
    """Of each case's names, those that are ranked genes, by their approved symbols."""
    names = pd.Series(by_case).explode().dropna().astype("str")
    if names.empty:
        return by_case
    genes = on_genome(names, what, genome, ledgers[what])
    if (genes["not_ranked"] != "").any():
        ledgers[what].warn_of("genes left out")
    ranked = genes["gene"][genes["not_ranked"] == ""].groupby(level=0).agg(list)
    return [ranked.get(row, []) for row in range(len(by_case))]
