# Disease studies: known genes, partition, train, evaluate, rank.


include: "../lookups/disease.smk"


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
