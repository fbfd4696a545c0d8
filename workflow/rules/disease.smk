# Disease studies: known genes, partition, train, evaluate, rank.


include: "../lookups/disease.smk"


checkpoint list_sets:
    input:
        disease_inputs=disease_inputs,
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
        settings=lambda wildcards: excerpt(disease_study(wildcards), ["known.classes"]),
        code=code("list_sets"),
    script:
        "../../scripts/list_sets.py"


rule select_known_genes:
    input:
        genome=genome,
        disease_inputs=disease_inputs,
    output:
        data=f"{DISEASE_WORK}/labels.npz",
        links=f"{DISEASE_WORK}/known.parquet",
        ledgers=f"{DISEASE_WORK}/ledgers.json",
        known_genes=f"{DISEASE_RESULTS}/known_genes.tsv",
        left_out_links=f"{DISEASE_RESULTS}/left_out_links.tsv",
    log:
        f"{DISEASE_LOGS}/known_genes.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.05),
    params:
        settings=lambda wildcards: excerpt(disease_study(wildcards), KNOWN_GENE_KEYS),
        study_folder=lambda wildcards: study_of_folder(wildcards.study),
        seed=CONFIG.seed,
        code=code("select_known_genes"),
    script:
        "../../scripts/select_known_genes.py"


rule partition_unlabeled:
    input:
        scores=lambda wildcards: f"{DISEASE_WORK}/scores/{{method}}/{judged_stage(wildcards)}",
    output:
        f"{DISEASE_RESULTS}/{{method}}/partition.tsv",
    log:
        f"{DISEASE_LOGS}/{{method}}/partition.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(5),
    params:
        code=code("partition_unlabeled"),
    script:
        "../../scripts/partition_unlabeled.py"


rule train_disease_method:
    """All folds and draws of a stage in one job: a fit takes less time than loading the evidence does."""
    input:
        genome=genome,
        design=method_design,
        data=rules.select_known_genes.output.data,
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
        explained=lambda wildcards: disease_method(wildcards) is disease_study(wildcards).methods[0],
        code=lambda wildcards: code("train_disease_method", DISEASE_METHODS[disease_method(wildcards).method]),
    script:
        "../../scripts/train_disease_method.py"


rule train_disease_baselines:
    """In one job, as each takes less time than loading the evidence does."""
    input:
        genome=genome,
        design=design,
        data=rules.select_known_genes.output.data,
    output:
        directory(f"{DISEASE_WORK}/baselines/{{stage,held_out|candidates}}"),
    log:
        f"{DISEASE_LOGS}/baselines.{{stage}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 6),
        runtime=scaled(30, 0.2),
    params:
        methods=plain_baselines,
        code=lambda wildcards: code(
            "train_disease_baselines", *(DISEASE_METHODS[name] for name in plain_baselines(wildcards))
        ),
    script:
        "../../scripts/train_disease_baselines.py"


rule evaluate_disease:
    input:
        genome=genome,
        data=rules.select_known_genes.output.data,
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
        folders=score_folders,
        baselines=lambda wildcards: [method.name for method in baselines_of(disease_study(wildcards))],
        code=code("evaluate_disease"),
    script:
        "../../scripts/evaluate_disease.py"


rule rank_genes:
    input:
        files=lambda wildcards: candidates(wildcards).paths,
        genome=genome,
        disease_inputs=disease_inputs,
        held_out=lambda wildcards: first_method_stage(wildcards, "held_out"),
        unlabeled=lambda wildcards: first_method_stage(wildcards, "candidates"),
        data=rules.select_known_genes.output.data,
        links=rules.select_known_genes.output.links,
        ledgers=rules.select_known_genes.output.ledgers,
    output:
        ranking=f"{DISEASE_RESULTS}/ranking.tsv",
        candidates=f"{DISEASE_RESULTS}/candidates.tsv",
        groups=f"{DISEASE_RESULTS}/groups.tsv",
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
        settings=lambda wildcards: candidates(wildcards).settings,
        files=lambda wildcards: candidates(wildcards).files,
        contents=lambda wildcards: contents(candidates(wildcards).files),
        code=code("rank_genes"),
    script:
        "../../scripts/rank_genes.py"
