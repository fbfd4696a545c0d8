"""Trained on random phenotypes as known in 2020: how many of the genes found by 2025 are in the top 100s?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.new_genes.hits import hits_table, scores_of
from benchmarks.new_genes.knowledge import WITH_MOUSE, WITHOUT_MOUSE, Releases
from genelore.disease.known import disease_traits, is_orphanet
from genelore.disease.matching import is_abnormality
from genelore.storage import load_arrays, save_arrays
from genelore.studies.disease.gene_lists import NO_KNOWN_DISEASE, OTHER_DISEASE

DRAWS = {"test": slice(0, 50), "development": slice(50, 80)}
KNOWN_GENES, LEAST_FOUND = (40, 500), 10
RANKERS = {
    "ensemble": ("ensemble", {}, WITHOUT_MOUSE),
    "resemblance": ("resemblance", {}, WITHOUT_MOUSE),
    "logistic": ("logistic", {}, WITHOUT_MOUSE),
    "mis_z": ("best_column", {"column": "mis_z", "direction": 1}, WITHOUT_MOUSE),
    "ensemble with mouse": ("ensemble", {}, WITH_MOUSE),
    "resemblance with mouse": ("resemblance", {}, WITH_MOUSE),
}


@dataclass(frozen=True)
class Phenotypes:
    """Each array is genes by phenotypes, but `traits`: what 2020 knew of each gene's diseases."""

    known: np.ndarray
    found: np.ndarray
    traits: sparse.csr_array


def drawn_phenotypes(releases: Releases, draw: str) -> Phenotypes:
    """As in a study's time split, a gene that the earlier release linked in any way does not count as found."""
    links, ontologies = releases.inputs.links, releases.inputs.ontologies
    genes = next(iter(releases.genomes.values())).evidence.genes
    early, late = links["known"], links["later_associations"]
    hierarchy, later = ontologies["phenotypes"].hierarchy, ontologies["later_phenotypes"]
    known = disease_traits(early[~is_orphanet(early)], genes, ontologies["phenotypes"])
    linked = disease_traits(early.assign(flag=""), genes, ontologies["phenotypes"])
    places = later.hierarchy.positions(hierarchy.terms)
    found = disease_traits(late[~is_orphanet(late)], genes, later)[:, places.clip(0)] > linked
    is_fit = pd.Series(known.sum(axis=0)).between(*KNOWN_GENES) & (found.sum(axis=0) >= LEAST_FOUND)
    eligible = np.flatnonzero(is_fit & (places >= 0) & is_abnormality(hierarchy))
    terms = np.random.default_rng(0).permutation(eligible)[DRAWS[draw]]
    traits = disease_traits(early, genes, ontologies["phenotypes"])
    return Phenotypes(known[:, terms].toarray(), found[:, terms].toarray(), traits)


def back_test(releases: Releases) -> pd.DataFrame:
    """For the ranking of all new genes, and for each list within it."""
    drawn = drawn_phenotypes(releases, "test")
    scores = {name: _kept_scores(releases, drawn, *settings) for name, settings in RANKERS.items()}
    has_disease = (drawn.traits.sum(axis=1) > 0)[:, None]
    lists = {"all": True, NO_KNOWN_DISEASE: ~has_disease, OTHER_DISEASE: has_disease}
    tables = {
        name: hits_table(scores, ~drawn.known & on, drawn.found, "ensemble") for name, on in lists.items()
    }
    return pd.concat(tables, names=["list"]).reset_index("list")


def _kept_scores(
    releases: Releases, drawn: Phenotypes, method: str, options: dict, evidence: str
) -> np.ndarray:
    """They are kept in the folder, so that a run that is stopped goes on where it was."""
    path = releases.folder / f"{method} {evidence}.npz"
    if not path.exists():
        traits = [drawn.traits] * drawn.known.shape[1]
        save_arrays(scores_of(method, options, drawn.known, traits, releases.genomes[evidence]), path)
    return load_arrays(path)
