# The paths and settings that rules/reference.smk looks up in the config.

import re

from genelore.config.excerpts import ANNOTATION_KEYS, PROTEOME_KEYS, REFERENCE_KEYS

SCORING_KEYS = (*PROTEOME_KEYS, *REFERENCE_KEYS, "trust_taxon")
SCORINGS = by_key(Reading(study, SCORING_KEYS) for study in CONFIG.function.values() if study.reference)
SCORING_WORK = f"{WORK}/proteomes/{{key}}"
SCORING_LOGS = f"{LOGS}/proteomes/{{key}}"
PROTEOME_STUDIES = [folder_name(name) for name, study in CONFIG.function.items() if study.is_proteome]
# Without such a study, it matches nothing.
PROTEOME_PATTERN = "|".join(map(re.escape, PROTEOME_STUDIES)) or "(?!)"


def scoring_reading(keys):
    return lambda wildcards: Reading(SCORINGS[wildcards.key].section, keys)


proteome_reading, reference_reading = scoring_reading(PROTEOME_KEYS), scoring_reading(REFERENCE_KEYS)


def reference_of(wildcards):
    return SCORINGS[wildcards.key].section.reference


def scoring_folder(study):
    return SCORING_WORK.format(key=Reading(study, SCORING_KEYS).key)


def scoring_files(wildcards):
    names = ("proteome", "reference", "sample_homologs", "model", "scores")
    return {name: f"{scoring_folder(FUNCTION_STUDIES[wildcards.study])}/{name}.npz" for name in names}


def reference_files(wildcards):
    return scoring_files(wildcards) if FUNCTION_STUDIES[wildcards.study].reference else {}


def reference_search(wildcards):
    reference = FUNCTION_STUDIES[wildcards.study].reference
    return reference and reference.search


def made_sources(study):
    """The folders of the sources that other jobs make: embeddings, and a reference's scores."""
    return embedded(study) | ({"reference": f"{scoring_folder(study)}/source"} if study.reference else {})
