# Function studies: read, select terms, train, correct, evaluate, predict.


include: "../lookups/function.smk"


ruleorder: evaluate_function_baseline > evaluate_function_method


rule read_function_inputs:
    input:
        files=lambda wildcards: FUNCTION_INPUTS[wildcards.key].paths,
        embedded=lambda wildcards: list(made_sources(FUNCTION_INPUTS[wildcards.key].section).values()),
    output:
        evidence=f"{WORK}/inputs/{{key}}/evidence.npz",
        annotations=f"{WORK}/inputs/{{key}}/annotations.npz",
        ledgers=f"{WORK}/inputs/{{key}}/ledgers.json",
    log:
        f"{LOGS}/inputs/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(3000, 100),
        runtime=scaled(15, 1),
    params:
        settings=lambda wildcards: FUNCTION_INPUTS[wildcards.key].settings,
        files=lambda wildcards: FUNCTION_INPUTS[wildcards.key].files,
        embedded=lambda wildcards: made_sources(FUNCTION_INPUTS[wildcards.key].section),
        contents=lambda wildcards: contents(FUNCTION_INPUTS[wildcards.key].files),
        code=code("read_function_inputs"),
    script:
        "../../scripts/read_function_inputs.py"


checkpoint select_terms:
    input:
        unpack(function_inputs),
    output:
        data=f"{FUNCTION_WORK}/labels.npz",
        terms=f"{FUNCTION_WORK}/terms.txt",
        cells=f"{FUNCTION_WORK}/cells.txt",
        inputs=f"{FUNCTION_RESULTS}/inputs.tsv",
        folds=f"{FUNCTION_RESULTS}/folds.tsv",
    log:
        f"{FUNCTION_LOGS}/select_terms.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 15),
        runtime=scaled(10, 0.1),
    params:
        settings=lambda wildcards: excerpt(FUNCTION_STUDIES[wildcards.study], TERM_KEYS),
        seed=CONFIG.seed,
        code=code("select_terms"),
    script:
        "../../scripts/select_terms.py"


rule train_terms:
    """A batch of per-term classifiers, named for its first term and its size."""
    input:
        data=rules.select_terms.output.data,
        evidence=lambda wildcards: function_inputs(wildcards)["evidence"],
    output:
        f"{FUNCTION_WORK}/terms/{{key}}/{{fold}}/{{term}}.{{batch,[0-9]+}}.npy",
    log:
        f"{FUNCTION_LOGS}/terms/{{key}}/{{fold}}/{{term}}.{{batch}}.log",
    priority: FILLER
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 100),
        runtime=scaled(15, 2),
    params:
        options=classifier_options,
        seed=CONFIG.seed,
        code=code("train_terms"),
    script:
        "../../scripts/train_terms.py"


rule correct_terms:
    input:
        data=rules.select_terms.output.data,
        batches=term_batches,
    output:
        directory(f"{FUNCTION_WORK}/corrected/{{method}}/{{fold}}"),
    log:
        f"{FUNCTION_LOGS}/{{method}}/correct.{{fold}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 12),
        runtime=scaled(5, 0.02),
    params:
        method=lambda wildcards: function_method(wildcards).method,
        code=code("correct_terms"),
    script:
        "../../scripts/correct_terms.py"


rule train_function_method:
    input:
        data=rules.select_terms.output.data,
        evidence=lambda wildcards: function_inputs(wildcards)["evidence"],
    output:
        directory(f"{FUNCTION_WORK}/trained/{{method}}/{{fold}}"),
    log:
        f"{FUNCTION_LOGS}/{{method}}/train.{{fold}}.log",
    conda:
        ENVIRONMENT
    threads: training_threads
    resources:
        mem_mb=training_memory,
        runtime=scaled(30, 0.3),
    params:
        method=lambda wildcards: function_method(wildcards).method,
        options=lambda wildcards: function_method(wildcards).options,
        seed=CONFIG.seed,
        code=lambda wildcards: code("train_function_method", function_traits(wildcards)),
    script:
        "../../scripts/train_function_method.py"


rule train_function_model:
    """Fold 0 of a first method that can be saved."""
    input:
        data=rules.select_terms.output.data,
        evidence=lambda wildcards: function_inputs(wildcards)["evidence"],
    output:
        scores=directory(f"{FUNCTION_WORK}/model"),
        model=f"{FUNCTION_RESULTS}/model.npz",
    log:
        f"{FUNCTION_LOGS}/model.log",
    conda:
        ENVIRONMENT
    threads: partial(training_threads, shares=2)
    resources:
        mem_mb=training_memory,
        runtime=scaled(30, 0.3),
    params:
        method=lambda wildcards: function_method(wildcards).method,
        options=lambda wildcards: function_method(wildcards).options,
        features=model_features,
        seed=CONFIG.seed,
        code=lambda wildcards: code("train_function_model", function_traits(wildcards)),
    script:
        "../../scripts/train_function_model.py"


rule evaluate_function_method:
    input:
        data=rules.select_terms.output.data,
        scores=held_out_scores,
    output:
        **EVALUATION_FILES,
    log:
        f"{FUNCTION_LOGS}/{{method}}/evaluate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 3),
        runtime=scaled(10, 0.02),
    params:
        seed=CONFIG.seed,
        code=code("evaluate_function_method"),
    script:
        "../../scripts/evaluate_function_method.py"


rule evaluate_function_baseline:
    input:
        data=rules.select_terms.output.data,
        evidence=lambda wildcards: function_inputs(wildcards)["evidence"],
    output:
        **EVALUATION_FILES,
    log:
        f"{FUNCTION_LOGS}/{{method}}/evaluate.log",
    wildcard_constraints:
        method=QUICK_BASELINE,
    priority: FILLER
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled_by_scores(1500, 8, copies=2),
        runtime=scaled(30, 0.3),
    params:
        options=lambda wildcards: function_method(wildcards).options,
        folds=lambda wildcards: FUNCTION_STUDIES[wildcards.study].evaluated_folds,
        seed=CONFIG.seed,
        code=lambda wildcards: code("evaluate_function_baseline", function_traits(wildcards)),
    script:
        "../../scripts/evaluate_function_baseline.py"


rule function_metrics:
    input:
        lambda wildcards: expand(
            rules.evaluate_function_method.output.metrics,
            study=wildcards.study,
            method=function_methods(wildcards).keys(),
        ),
    output:
        f"{FUNCTION_RESULTS}/metrics.tsv",
    log:
        f"{FUNCTION_LOGS}/metrics.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        methods=lambda wildcards: [method.name for method in function_methods(wildcards).values()],
        code=code("function_metrics"),
    script:
        "../../scripts/function_metrics.py"


rule function_predictions:
    input:
        data=rules.select_terms.output.data,
        scores=first_method_scores,
    output:
        predictions=f"{FUNCTION_RESULTS}/predictions.tsv.gz",
        cafa=f"{FUNCTION_RESULTS}/cafa.tsv.gz",
    log:
        f"{FUNCTION_LOGS}/predictions.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 2),
        runtime=scaled(10, 0.05),
    params:
        code=code("function_predictions"),
    script:
        "../../scripts/function_predictions.py"


rule build_lookup:
    input:
        unpack(function_inputs),
        unpack(lambda wildcards: reference_files(wildcards)),
        data=rules.select_terms.output.data,
        fold_scores=first_method_scores,
    output:
        f"{FUNCTION_RESULTS}/lookup.npz",
        f"{FUNCTION_RESULTS}/lookup.parquet",
    log:
        f"{FUNCTION_LOGS}/lookup.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500, 4),
        runtime=scaled(10, 0.05),
    params:
        feature_kinds=lambda wildcards: {
            name: feature.kind for name, feature in FUNCTION_STUDIES[wildcards.study].features.items()
        },
        reads=lambda wildcards: FUNCTION_METHODS[FUNCTION_STUDIES[wildcards.study].methods[0].method].reads,
        search=lambda wildcards: reference_search(wildcards),
        code=code("build_lookup"),
    script:
        "../../scripts/build_lookup.py"


rule best_predictions:
    input:
        lookup=rules.build_lookup.output,
        data=rules.select_terms.output.data,
        scores=first_method_scores,
    output:
        best_predictions=f"{FUNCTION_RESULTS}/best_predictions.tsv",
        calibration=f"{FUNCTION_RESULTS}/calibration.tsv",
    log:
        f"{FUNCTION_LOGS}/best_predictions.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 2),
        runtime=scaled(10, 0.05),
    params:
        code=code("best_predictions"),
    script:
        "../../scripts/best_predictions.py"
