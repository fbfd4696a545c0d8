# The paths and settings that rules/inputs.smk looks up in the config.

STUDIES = [*CONFIG.function.values(), *CONFIG.disease.values()]
REMOTE_FILES = [file for file in files_in(CONFIG) if is_remote(file)]
DOWNLOADS = {
    find_source(file).key: file for file in [*(f"source:{name}" for name in catalog()), *REMOTE_FILES]
}
ONTOLOGIES = {key_of(file): file for file in files_in(CONFIG)}
FEATURES = {key_of(feature.model_dump()): feature for study in STUDIES for feature in study.features.values()}


def parsed_ontology(reference):
    return f"{WORK}/ontologies/{key_of(reference)}"


def parsed_feature(feature):
    return f"{WORK}/features/{key_of(feature.model_dump())}"


def ontology_input(wildcards):
    return {"obo": local(ONTOLOGIES[wildcards.key])}


def feature_input(wildcards):
    """A protein model that is a folder is an input too, so that new weights embed the proteins again."""
    feature = FEATURES[wildcards.key]
    model = sorted(Path(feature.model).glob("*.*")) if feature.model else []
    return {"file": local(feature.file), "model": list(map(str, model))}
