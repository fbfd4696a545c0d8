# The paths and settings that rules/disease.smk looks up in the config.

from functools import partial

from genelore.disease.registry import METHODS as DISEASE_METHODS
from genelore.disease.registry import BASELINES, NEED_SIMILARITY
from genelore.studies.disease.files import candidate_files, label_files
from genelore.runs.outdated import set_aside_lost_sets, set_folders

DISEASE_STUDIES = {folder_name(name): study for name, study in CONFIG.disease.items()}
DISEASE_WORK = f"{WORK}/disease/{{study}}"
DISEASE_LOGS = f"{LOGS}/disease/{{study}}"
DISEASE_RESULTS = "results/disease/{study}"


def disease_folders():
    """Each result folder with its study. Call it in input functions only: sets wait for a checkpoint."""
    folders = {}
    for name, study in DISEASE_STUDIES.items():
        is_many = study.known.is_many
        for folder in set_folders(checkpoints.disease_sets.get(study=name).output[0]) if is_many else [name]:
            if study_of_folder(folder) != name:
                raise WorkflowError(f"{ERROR_PREFIX}'{folder}' could belong to two studies. Rename '{name}'.")
            folders[folder] = study
    return folders


def disease_results():
    files = []
    for folder, study in disease_folders().items():
        partitions = [
            f"{name}/partition.tsv" for name, method in methods_of(study).items() if method.method == "pudi"
        ]
        files += [f"results/disease/{folder}/{file}" for file in ("metrics.tsv", "ranking.tsv", *partitions)]
    return files


def set_aside_outdated_sets():
    for name, study in DISEASE_STUDIES.items():
        for folder in set_aside_lost_sets(Path("results"), name, study.known.is_many, DISEASE_STUDIES):
            set_aside_outdated(Path("results"), f"disease/{folder}", methods_of(study))


def study_of_folder(folder):
    """The study that a folder belongs to: its namesake, or the one that it is a set of."""
    parents = [name for name, study in DISEASE_STUDIES.items() if study.known.is_many]
    parents = [name for name in parents if folder.startswith(f"{name}-")]
    return folder if folder in DISEASE_STUDIES else max(parents, key=len)


def disease_study(wildcards):
    return DISEASE_STUDIES[study_of_folder(wildcards.study)]


def methods_of(study):
    return {folder_name(method.name): method for method in study.methods}


def disease_method(wildcards):
    return methods_of(disease_study(wildcards))[wildcards.method]


def judged_stage(wildcards):
    return "candidates" if disease_study(wildcards).evaluation.later_associations else "held_out"


def label_inputs(wildcards):
    study = disease_study(wildcards)
    return label_files(study, genome_of(study), parsed_ontology, partial(parsed_links, study))


def evidence_inputs(study, method):
    wanted = study.annotations and method in NEED_SIMILARITY
    similarity = {"similarity": f"{WORK}/similarity/{genome_key(study)}.npz"} if wanted else {}
    return {"genome": genome_of(study), **similarity}


def method_inputs(wildcards):
    return evidence_inputs(disease_study(wildcards), disease_method(wildcards).method)


def judged_scores(wildcards):
    folder = f"{WORK}/disease/{wildcards.study}/scores"
    return [f"{folder}/{name}/{judged_stage(wildcards)}" for name in methods_of(disease_study(wildcards))]


def ranking_inputs(wildcards):
    study = disease_study(wildcards)
    scores = f"{WORK}/disease/{wildcards.study}/scores/{folder_name(study.methods[0].name)}"
    shared = {
        role: file for role, file in label_inputs(wildcards).items() if role in ("genome", "other_diseases")
    }
    return {
        "held_out": f"{scores}/held_out",
        "unlabeled": f"{scores}/candidates",
        **shared,
        **candidate_files(study, local),
    }
