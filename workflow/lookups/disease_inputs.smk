# The paths and settings that rules/disease_inputs.smk looks up in the config.

from genelore.studies.disease.files import GENOME_KEYS, genome_files, link_files


def genome_key(study):
    return key_of(study.model_dump(include=GENOME_KEYS), list(study.features))


def genome_of(study):
    return f"{WORK}/genomes/{genome_key(study)}"


def parsed_links(study, links):
    return f"{WORK}/links/{key_of(genome_key(study), links)}"


def genome_inputs(wildcards):
    return genome_files(GENOMES[wildcards.key], local, parsed_ontology, parsed_feature)


def links_inputs(wildcards):
    study, links = LINKS[wildcards.key]
    titles = {"titles": local(links.titles)} if links.titles else {}
    return {"genome": genome_of(study), "file": local(links.file), **titles}


GENOMES = {genome_key(study): study for study in CONFIG.disease.values()}
LINKS = {
    key_of(genome_key(study), links): (study, links)
    for study in CONFIG.disease.values()
    for links in link_files(study).values()
}
