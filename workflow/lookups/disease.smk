# The paths and settings that rules/disease.smk looks up in the config.

from genelore.config.excerpts import CANDIDATE_KEYS, KNOWN_GENE_KEYS
from genelore.disease.registry import METHODS as DISEASE_METHODS
from genelore.runs.outdated import set_folders

DISEASE_STUDIES = {folder_name(name): study for name, study in CONFIG.disease.items()}
DISEASE_WORK = f"{WORK}/disease/{{study}}"
DISEASE_LOGS = f"{LOGS}/disease/{{study}}"
DISEASE_RESULTS = "results/disease/{study}"


def disease_folders():
    """Each result folder with its study. Call it in input functions only: sets wait for a checkpoint."""
    folders = {}
    for name, study in DISEASE_STUDIES.items():
        is_many = study.known.is_many
        for folder in set_folders(checkpoints.list_sets.get(study=name).output[0]) if is_many else [name]:
            if study_of_folder(folder) != name:
                raise WorkflowError(f"{ERROR_PREFIX}'{folder}' could belong to two studies. Rename '{name}'.")
            folders[folder] = study
    return folders


def disease_results():
    files = []
    for folder, study in disease_folders().items():
        partitions = [f"{name}/partition.tsv" for name in partitioning_methods(study)]
        own = ["match.parquet"] if study.has_patients else ["ranking.tsv", *partitions]
        files += [f"results/disease/{folder}/{file}" for file in ("metrics.tsv", *own)]
    return files


def study_of_folder(folder):
    """The study that a folder belongs to: its namesake, or the one that it is a set of."""
    parents = [name for name, study in DISEASE_STUDIES.items() if study.known.is_many]
    parents = [name for name in parents if folder.startswith(f"{name}-")]
    return folder if folder in DISEASE_STUDIES else max(parents, key=len)


def disease_study(wildcards):
    return DISEASE_STUDIES[study_of_folder(wildcards.study)]


def methods_of(study):
    return {folder_name(method.name): method for method in study.methods}


def partitioning_methods(study):
    return [name for name, method in methods_of(study).items() if DISEASE_METHODS[method.method].partitions]


def disease_method(wildcards):
    return methods_of(disease_study(wildcards))[wildcards.method]


def judged_stage(wildcards):
    return "candidates" if disease_study(wildcards).evaluation.later_associations else "held_out"


def genome(wildcards):
    return genome_of(disease_study(wildcards))


def disease_inputs(wildcards):
    return disease_inputs_of(disease_study(wildcards))


def design(wildcards):
    return f"{WORK}/designs/{genome_key(disease_study(wildcards))}.npz"


def method_design(wildcards):
    return design(wildcards) if DISEASE_METHODS[disease_method(wildcards).method].uses_design else []


def baselines_of(study):
    return [method for method in study.methods[1:] if DISEASE_METHODS[method.method].baseline]


def plain_baselines(wildcards):
    """Those that run under their own name and without options, and so in one job."""
    baselines = baselines_of(disease_study(wildcards))
    return [method.name for method in baselines if method.name == method.method and not method.options]


def score_folders(wildcards):
    """By method, where its judged scores are."""
    work, stage, folders = f"{WORK}/disease/{wildcards.study}", judged_stage(wildcards), {}
    for method in disease_study(wildcards).methods:
        if method.name in plain_baselines(wildcards):
            folders[method.name] = f"{work}/baselines/{stage}/{method.name}"
        else:
            folders[method.name] = f"{work}/scores/{folder_name(method.name)}/{stage}"
    return folders


def judged_scores(wildcards):
    """The outputs of the jobs that write `score_folders`."""
    together, folders = plain_baselines(wildcards), score_folders(wildcards)
    return sorted(
        {str(Path(folder).parent) if name in together else folder for name, folder in folders.items()}
    )


def first_method_stage(wildcards, stage):
    method = folder_name(disease_study(wildcards).methods[0].name)
    return f"{WORK}/disease/{wildcards.study}/scores/{method}/{stage}"


def candidates(wildcards):
    return Reading(disease_study(wildcards), CANDIDATE_KEYS)
