# What the rules that read the config's files look up.

from genelore.config.excerpts import excerpt, excerpt_files

REMOTE_FILES = [file for file in files_in(CONFIG) if is_remote(file)]
DOWNLOADS = {
    find_source(file).key: file for file in [*(f"source:{name}" for name in catalog()), *REMOTE_FILES]
}


class Reading:
    """What a job reads for a section of the config: the `settings` under some keys, and the files that they name."""

    def __init__(self, section, keys):
        self.section = section
        self.settings = excerpt(section, keys)
        self.files = {file: local(file) for file in excerpt_files(section, keys)}
        self.paths = list(self.files.values())
        self.key = key_of(self.settings)


def embedding_reading(feature):
    return Reading(feature, type(feature).model_fields)


def embedded(study):
    """For each `embeddings` feature, the folder that `embed_sequences` writes."""
    return {
        name: f"{WORK}/embeddings/{embedding_reading(feature).key}"
        for name, feature in study.features.items()
        if feature.embeddings
    }


def model_files(feature):
    """A protein model that is a folder is an input too, so that new weights embed the proteins again."""
    return sorted(map(str, Path(feature.model).glob("*.*"))) if feature.model else []


def by_key(readings):
    return {reading.key: reading for reading in readings}


STUDIES = [*CONFIG.function.values(), *CONFIG.disease.values()]
EMBEDDINGS = by_key(embedding_reading(feature) for study in STUDIES for feature in study.features.values())
