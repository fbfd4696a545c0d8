# Disease studies: known genes, partition, train, evaluate, rank.

from functools import partial

from genelore.disease.registry import METHODS as DISEASE_METHODS
from genelore.disease.registry import BASELINES, NEED_SIMILARITY
from genelore.studies.disease.files import candidate_files, label_files
from genelore.studies.outdated import set_aside_lost_sets, set_folders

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


checkpoint disease_sets:
    input:
        known=lambda wildcards: label_inputs(wildcards)["known"],
    output:
        f"{DISEASE_RESULTS}/sets.tsv",
    log:
        f"{DISEASE_LOGS}/sets.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5),
    params:
        classes=lambda wildcards: disease_study(wildcards).known.classes,
        code=code("disease_sets"),
    script:
        "../../scripts/disease_sets.py"


rule known_genes:
    input:
        unpack(label_inputs),
    output:
        data=f"{DISEASE_WORK}/labels.npz",
        links=f"{DISEASE_WORK}/known.parquet",
        inputs=f"{DISEASE_WORK}/inputs.parquet",
        known=f"{DISEASE_RESULTS}/known_genes.tsv",
    log:
        f"{DISEASE_LOGS}/known_genes.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.05),
    params:
        study=lambda wildcards: study_of_folder(wildcards.study),
        known=lambda wildcards: disease_study(wildcards).known.model_dump_json(
            by_alias=True, exclude_defaults=True
        ),
        evaluation=lambda wildcards: disease_study(wildcards).evaluation.model_dump_json(),
        seed=CONFIG.seed,
        code=code("disease_data"),
    script:
        "../../scripts/disease_data.py"


rule partition_unlabeled:
    input:
        unpack(method_inputs),
        data=rules.known_genes.output.data,
    output:
        f"{DISEASE_RESULTS}/{{method}}/partition.tsv",
    log:
        f"{DISEASE_LOGS}/{{method}}/partition.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 4),
        runtime=scaled(15, 0.05),
    params:
        options=lambda wildcards: disease_method(wildcards).options,
        stage=judged_stage,
        code=code("disease_partition"),
    script:
        "../../scripts/disease_partition.py"


rule train_disease_method:
    """All folds and draws of a stage in one job: a fit takes less time than starting a job does."""
    input:
        unpack(method_inputs),
        data=rules.known_genes.output.data,
    output:
        directory(f"{DISEASE_WORK}/scores/{{method}}/{{stage,held_out|candidates}}"),
    log:
        f"{DISEASE_LOGS}/{{method}}/{{stage}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 6),
        runtime=scaled(30, 0.2),
    params:
        method=lambda wildcards: disease_method(wildcards).method,
        options=lambda wildcards: disease_method(wildcards).options,
        code=lambda wildcards: code(
            "disease_train", DISEASE_METHODS[disease_method(wildcards).method].partition(":")[0]
        ),
    script:
        "../../scripts/disease_train.py"


rule evaluate_disease:
    input:
        genome=lambda wildcards: genome_of(disease_study(wildcards)),
        data=rules.known_genes.output.data,
        scores=judged_scores,
    output:
        metrics=f"{DISEASE_RESULTS}/metrics.tsv",
        curves=f"{DISEASE_RESULTS}/curves.tsv",
        strata=f"{DISEASE_RESULTS}/strata.tsv",
        comparison=f"{DISEASE_RESULTS}/comparison.tsv",
        settings=f"{DISEASE_RESULTS}/settings.tsv",
        held_out=f"{DISEASE_RESULTS}/held_out.tsv.gz",
        verdict=f"{DISEASE_RESULTS}/verdict.txt",
    log:
        f"{DISEASE_LOGS}/evaluate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5, 0.05),
    params:
        methods=lambda wildcards: [method.name for method in disease_study(wildcards).methods],
        baselines=BASELINES,
        code=code("disease_evaluate"),
    script:
        "../../scripts/disease_evaluate.py"


rule rank_genes:
    input:
        unpack(ranking_inputs),
        data=rules.known_genes.output.data,
        links=rules.known_genes.output.links,
        inputs=rules.known_genes.output.inputs,
    output:
        ranking=f"{DISEASE_RESULTS}/ranking.tsv",
        candidates=f"{DISEASE_RESULTS}/candidates.tsv",
        partners=f"{DISEASE_RESULTS}/partners.tsv",
        inputs=f"{DISEASE_RESULTS}/inputs.tsv",
    log:
        f"{DISEASE_LOGS}/ranking.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.05),
    params:
        candidates=lambda wildcards: disease_study(wildcards).model_dump(mode="json")["candidates"],
        is_locus=lambda wildcards: disease_study(wildcards).is_locus,
        build=lambda wildcards: disease_study(wildcards).genome_build,
        contents=contents_of(ranking_inputs),
        code=code("disease_ranking"),
    script:
        "../../scripts/disease_ranking.py"
