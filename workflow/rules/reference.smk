# Function studies with a reference: read it, search it, fit its model and score the study's proteins.


include: "../lookups/reference.smk"


ruleorder: annotate_proteome > select_terms
ruleorder: annotate_proteome > function_metrics
ruleorder: annotate_proteome > function_predictions
ruleorder: annotate_proteome > build_lookup
ruleorder: annotate_proteome > best_predictions
ruleorder: proteome_section > function_section


rule read_proteome:
    input:
        lambda wildcards: proteome_reading(wildcards).paths,
    output:
        f"{SCORING_WORK}/proteome.npz",
    log:
        f"{SCORING_LOGS}/read_proteome.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 20),
        runtime=scaled(10),
    params:
        settings=lambda wildcards: proteome_reading(wildcards).settings,
        files=lambda wildcards: proteome_reading(wildcards).files,
        contents=lambda wildcards: contents(proteome_reading(wildcards).files),
        code=code("read_proteome"),
    script:
        "../../scripts/read_proteome.py"


rule read_reference:
    """It waits for the proteome, so that a mistake there shows at once."""
    input:
        files=lambda wildcards: reference_reading(wildcards).paths,
        proteome=rules.read_proteome.output[0],
    output:
        f"{SCORING_WORK}/reference.npz",
    log:
        f"{SCORING_LOGS}/read_reference.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(4000, 3),
        runtime=scaled(30),
    params:
        settings=lambda wildcards: reference_reading(wildcards).settings,
        files=lambda wildcards: reference_reading(wildcards).files,
        contents=lambda wildcards: contents(reference_reading(wildcards).files),
        without_own_species=lambda wildcards: not SCORINGS[wildcards.key].section.is_proteome,
        code=code("read_reference"),
    script:
        "../../scripts/read_reference.py"


rule search_homologs:
    """DIAMOND or sequence words: for the sample that the model is fitted on, and for the study's proteins."""
    input:
        reference=rules.read_reference.output[0],
        proteome=rules.read_proteome.output[0],
    output:
        f"{SCORING_WORK}/{{proteins,sample|proteome}}_homologs.npz",
    log:
        f"{SCORING_LOGS}/search_{{proteins}}.log",
    conda:
        ENVIRONMENT
    threads: 16
    resources:
        mem_mb=scaled(4000, 20),
        runtime=scaled(30, 1),
    params:
        search=lambda wildcards: reference_of(wildcards).search,
        code=code("search_homologs"),
    script:
        "../../scripts/search_homologs.py"


rule fit_reference:
    input:
        reference=rules.read_reference.output[0],
        homologs=f"{SCORING_WORK}/sample_homologs.npz",
    output:
        f"{SCORING_WORK}/model.npz",
    log:
        f"{SCORING_LOGS}/fit_reference.log",
    conda:
        ENVIRONMENT
    threads: 3
    resources:
        mem_mb=scaled(6000),
        runtime=scaled(120),
    params:
        embeddings=lambda wildcards: reference_of(wildcards).embeddings,
        seed=CONFIG.seed,
        code=code("fit_reference"),
    script:
        "../../scripts/fit_reference.py"


rule score_proteome:
    input:
        proteome=rules.read_proteome.output[0],
        reference=rules.read_reference.output[0],
        homologs=f"{SCORING_WORK}/proteome_homologs.npz",
        model=rules.fit_reference.output[0],
    output:
        f"{SCORING_WORK}/scores.npz",
    log:
        f"{SCORING_LOGS}/score_proteome.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=scaled(3000, 20),
        runtime=scaled(30, 0.2),
    params:
        trust_taxon=lambda wildcards: SCORINGS[wildcards.key].section.trust_taxon,
        code=code("score_proteome"),
    script:
        "../../scripts/score_proteome.py"


rule reference_source:
    input:
        proteome=rules.read_proteome.output[0],
        reference=rules.read_reference.output[0],
        scores=rules.score_proteome.output[0],
    output:
        directory(f"{SCORING_WORK}/source"),
    log:
        f"{SCORING_LOGS}/reference_source.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 5),
        runtime=scaled(5),
    params:
        search=lambda wildcards: reference_of(wildcards).search,
        code=code("reference_source"),
    script:
        "../../scripts/reference_source.py"


rule annotate_proteome:
    input:
        unpack(scoring_files),
    output:
        predictions=f"{FUNCTION_RESULTS}/predictions.tsv.gz",
        cafa=f"{FUNCTION_RESULTS}/cafa.tsv.gz",
        lookup=f"{FUNCTION_RESULTS}/lookup.npz",
        lookup_scores=f"{FUNCTION_RESULTS}/lookup.parquet",
        gaf=f"{FUNCTION_RESULTS}/annotations.gaf",
        homologs=f"{FUNCTION_RESULTS}/homologs.tsv",
        metrics=f"{FUNCTION_RESULTS}/metrics.tsv",
        accuracy=f"{FUNCTION_RESULTS}/accuracy.tsv",
        calibration=f"{FUNCTION_RESULTS}/calibration.tsv",
        inputs=f"{FUNCTION_RESULTS}/inputs.tsv",
    log:
        f"{FUNCTION_LOGS}/annotate_proteome.log",
    wildcard_constraints:
        study=PROTEOME_PATTERN,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500, 8),
        runtime=scaled(10, 0.05),
    params:
        settings=lambda wildcards: excerpt(FUNCTION_STUDIES[wildcards.study], ANNOTATION_KEYS),
        code=code("annotate_proteome"),
    script:
        "../../scripts/annotate_proteome.py"


rule proteome_section:
    input:
        rules.annotate_proteome.output,
        lookup=rules.annotate_proteome.output.lookup,
    output:
        section=f"{FUNCTION_WORK}/report.json",
        figures=figure_folder("function"),
    log:
        f"{FUNCTION_LOGS}/report.log",
    wildcard_constraints:
        study=PROTEOME_PATTERN,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 8),
        runtime=scaled(10),
    params:
        name=lambda wildcards: study_name(CONFIG.function, wildcards.study),
        settings=lambda wildcards: FUNCTION_STUDIES[wildcards.study].model_dump_json(exclude_none=True),
        files=lambda wildcards: files_in(FUNCTION_STUDIES[wildcards.study]),
        templates=page_files("templates"),
        code=code("proteome_section"),
    script:
        "../../scripts/proteome_section.py"
