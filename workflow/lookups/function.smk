# The paths and settings that rules/function.smk looks up in the config.

from genelore.config.excerpts import FUNCTION_INPUT_KEYS, TERM_KEYS
from genelore.function.registry import METHODS as FUNCTION_METHODS

FUNCTION_INPUTS = by_key(Reading(study, FUNCTION_INPUT_KEYS) for study in CONFIG.function.values())
FUNCTION_STUDIES = {folder_name(name): study for name, study in CONFIG.function.items()}
FUNCTION_WORK = f"{WORK}/function/{{study}}"
FUNCTION_LOGS = f"{LOGS}/function/{{study}}"
FUNCTION_RESULTS = "results/function/{study}"


def function_results():
    files = ("metrics.tsv", "inputs.tsv", "predictions.tsv.gz", "lookup.npz")
    models = [
        f"results/function/{name}/model.npz" for name, study in FUNCTION_STUDIES.items() if study.saves_model
    ]
    return [f"results/function/{study}/{file}" for study in FUNCTION_STUDIES for file in files] + models


def function_methods(wildcards):
    return {folder_name(method.name): method for method in FUNCTION_STUDIES[wildcards.study].methods}


def function_method(wildcards):
    return function_methods(wildcards)[wildcards.method]


def function_inputs(wildcards):
    key = Reading(FUNCTION_STUDIES[wildcards.study], FUNCTION_INPUT_KEYS).key
    return {name: file.format(key=key) for name, file in rules.read_function_inputs.output.items()}


def classifier_options(wildcards):
    """The options whose key names the per-term classifiers' folder."""
    methods = function_methods(wildcards).values()
    return next(method.options for method in methods if key_of(method.options) == wildcards.key)


def term_batches(wildcards):
    terms = Path(checkpoints.select_terms.get(study=wildcards.study).output.terms).read_text().split()
    folder = f"{WORK}/function/{wildcards.study}/terms/{key_of(function_method(wildcards).options)}/{wildcards.fold}"
    return [f"{folder}/{term}.{CONFIG.terms_per_job}.npy" for term in terms[:: CONFIG.terms_per_job]]


def fold_scores(wildcards, name, folds):
    step = "corrected" if FUNCTION_METHODS[function_methods(wildcards)[name].method].per_term else "trained"
    return [f"{WORK}/function/{wildcards.study}/{step}/{name}/{fold}" for fold in folds]


def model_features(wildcards):
    """For the one job that saves its model: what `genelore predict` needs to read the same kinds of files."""
    study = FUNCTION_STUDIES[wildcards.study]
    if study.saves_model and wildcards.fold == "0":
        return {
            name: {"kind": feature.kind, "options": feature.options}
            for name, feature in study.features.items()
        }
    return {}


def training_threads(wildcards):
    """Folds run side by side. Fold 0 learns from all annotated genes and scores all others, so it gets more."""
    most_threads = FUNCTION_METHODS[function_method(wildcards).method].most_threads
    share = max(1, workflow.cores // len(FUNCTION_STUDIES[wildcards.study].folds))
    return min(share * (2 if wildcards.fold == "0" else 1), most_threads)


def training_code(wildcards):
    saving = ["genelore.function.saved_model"] if model_features(wildcards) else []
    return code("train_function_method", FUNCTION_METHODS[function_method(wildcards).method], *saving)


def held_out_scores(wildcards):
    return fold_scores(wildcards, wildcards.method, FUNCTION_STUDIES[wildcards.study].evaluated_folds)


def first_method_scores(wildcards):
    return fold_scores(
        wildcards, next(iter(function_methods(wildcards))), FUNCTION_STUDIES[wildcards.study].folds
    )
