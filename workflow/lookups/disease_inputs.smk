# The paths and settings that rules/disease_inputs.smk looks up in the config.

from genelore.config.excerpts import DISEASE_INPUT_KEYS, GENOME_KEYS


def genome_key(study):
    return Reading(study, GENOME_KEYS).key


def genome_of(study):
    return f"{WORK}/genomes/{genome_key(study)}"


def disease_inputs_of(study, stage="links"):
    return f"{WORK}/{stage}/{genome_key(study)}/{Reading(study, DISEASE_INPUT_KEYS).key}"


GENOMES = by_key(Reading(study, GENOME_KEYS) for study in CONFIG.disease.values())
DISEASE_INPUTS = by_key(Reading(study, DISEASE_INPUT_KEYS) for study in CONFIG.disease.values())
