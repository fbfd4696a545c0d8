"""The files that a disease study reads. Kept free of heavy imports, for the Snakefile."""

from collections.abc import Callable
from typing import Any, NamedTuple

from genelore.config.disease import DiseaseStudy
from genelore.config.features import Feature

GENOME_KEYS = {"genes", "ontology", "annotations", "evidence", "features", "id_maps"}


class LinkFile(NamedTuple):
    file: str
    titles: str | None = None
    sets: bool = False


def genome_files(
    study: DiseaseStudy,
    local: Callable[[str], str],
    parsed_ontology: Callable[[str], str],
    parsed_feature: Callable[[Feature], str],
) -> dict[str, Any]:
    """By role. The three functions say where a plain file, a parsed ontology and a parsed feature are."""
    files = {
        "genes": local(study.genes),
        "features": [parsed_feature(feature) for feature in study.features.values()],
        "id_maps": [local(file) for file in study.id_maps],
    }
    if study.annotations:
        files |= {"annotations": local(study.annotations), "ontology": parsed_ontology(str(study.ontology))}
    return files


def link_files(study: DiseaseStudy) -> dict[str, LinkFile]:
    known, later = study.known, study.evaluation.later_associations
    files = {
        "known": (known.file, study.titles, known.is_many),
        "other_diseases": (study.other_diseases, study.titles, False),
        "later_associations": (later, study.titles, False),
        "negatives": (study.negatives, None, False),
    }
    return {role: LinkFile(file, titles, sets) for role, (file, titles, sets) in files.items() if file}


def label_files(
    study: DiseaseStudy,
    genome: str,
    parsed_ontology: Callable[[str], str],
    parsed_links: Callable[[LinkFile], str],
) -> dict[str, str]:
    ontologies = {"phenotypes": study.phenotypes, "later_phenotypes": study.evaluation.later_phenotypes}
    return {
        "genome": genome,
        **{role: parsed_ontology(file) for role, file in ontologies.items() if file},
        **{role: parsed_links(file) for role, file in link_files(study).items()},
    }


def candidate_files(study: DiseaseStudy, local: Callable[[str], str]) -> dict[str, str]:
    files = {"candidates": study.candidate_file, "coordinates": study.coordinates}
    return {role: local(file) for role, file in files.items() if file}
