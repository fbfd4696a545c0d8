# The paths and settings that rules/function.smk looks up in the config.

from functools import partial

from genelore.config.excerpts import FUNCTION_INPUT_KEYS, TERM_KEYS
from genelore.function.registry import METHODS as FUNCTION_METHODS

FUNCTION_INPUTS = by_key(Reading(study, FUNCTION_INPUT_KEYS) for study in CONFIG.function.values())
FUNCTION_STUDIES = {folder_name(name): study for name, study in CONFIG.function.items()}
FUNCTION_WORK = f"{WORK}/function/{{study}}"
FUNCTION_LOGS = f"{LOGS}/function/{{study}}"
FUNCTION_RESULTS = "results/function/{study}"
EVALUATION_FILES = {
    "held_out": f"{FUNCTION_RESULTS}/{{method}}/held_out.parquet",
    **{
        table: f"{FUNCTION_RESULTS}/{{method}}/{table}.tsv"
        for table in ("metrics", "terms", "precision_recall", "calibration", "source_weights")
    },
}
QUICK_BASELINE = "|".join(
    name for name, traits in FUNCTION_METHODS.items() if traits.baseline and not traits.only_on_request
)
MB_PER_SCORE = 4e-6
# The priority of short jobs with little after them, which fill the cores that long chains of jobs leave idle.
FILLER = -1


def function_results():
    files = ("metrics.tsv", "inputs.tsv", "predictions.tsv.gz", "lookup.npz", "lookup.parquet")
    models = [
        f"results/function/{name}/model.npz" for name, study in FUNCTION_STUDIES.items() if study.saves_model
    ]
    return [f"results/function/{study}/{file}" for study in FUNCTION_STUDIES for file in files] + models


def function_methods(wildcards):
    return {folder_name(method.name): method for method in FUNCTION_STUDIES[wildcards.study].methods}


def function_method(wildcards):
    """A job without a method among its wildcards is the first method's."""
    methods = function_methods(wildcards)
    return methods[wildcards.get("method") or next(iter(methods))]


def function_traits(wildcards):
    return FUNCTION_METHODS[function_method(wildcards).method]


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


def fold_scores(wildcards, folds):
    step = "corrected" if function_traits(wildcards).per_term else "trained"
    method = folder_name(function_method(wildcards).name)
    return [f"{WORK}/function/{wildcards.study}/{step}/{method}/{fold}" for fold in folds]


def held_out_scores(wildcards):
    return fold_scores(wildcards, FUNCTION_STUDIES[wildcards.study].evaluated_folds)


def first_method_scores(wildcards):
    study = FUNCTION_STUDIES[wildcards.study]
    if study.saves_model:
        return [f"{WORK}/function/{wildcards.study}/model", *fold_scores(wildcards, study.folds[1:])]
    return fold_scores(wildcards, study.folds)


def model_features(wildcards):
    """What `genelore predict` needs to read the same kinds of files."""
    features = FUNCTION_STUDIES[wildcards.study].features
    return {name: {"kind": feature.kind, "options": feature.options} for name, feature in features.items()}


def scaled_by_scores(base, per_input_mb, copies):
    """As `scaled`, for a job that holds `copies` of a score for each of the study's genes and terms."""

    def memory_mb(wildcards, input, attempt):
        for_input = scaled(base, per_input_mb)(wildcards, input, attempt)
        cells = int(Path(input.data).with_name("cells.txt").read_text())
        return for_input + scaled(copies * cells * MB_PER_SCORE)(wildcards, input, attempt)

    return memory_mb


training_memory = scaled_by_scores(3000, 5, copies=0.75)


def training_threads(wildcards, input, attempt, shares=1):
    """The folds that fit in memory run side by side, each with its share of the cores."""
    at_once, cap = len(FUNCTION_STUDIES[wildcards.study].folds), workflow.global_resources.get("mem_mb").value
    if cap and workflow.local_exec and all(Path(file).exists() for file in input):
        at_once = min(at_once, max(cap // training_memory(wildcards, input, attempt), 1))
    return min(max(shares * workflow.cores // at_once, 1), function_traits(wildcards).most_threads)
