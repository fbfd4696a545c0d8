# What a run ends with: the report and the record of how it was made.


include: "../lookups/report.smk"


rule function_section:
    input:
        lambda wildcards: expand(
            rules.evaluate_function_method.output,
            study=wildcards.study,
            method=function_methods(wildcards).keys(),
        ),
        [rules.select_terms.output.inputs, *rules.function_predictions.output, *rules.best_predictions.output],
        data=rules.select_terms.output.data,
        lookup=rules.build_lookup.output,
        metrics=rules.function_metrics.output[0],
    output:
        section=f"{FUNCTION_WORK}/report.json",
        figures=figure_folder("function"),
    log:
        f"{FUNCTION_LOGS}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled_by_scores(1500, 0, 2),
        runtime=scaled(5, 0.02),
    params:
        name=lambda wildcards: study_name(CONFIG.function, wildcards.study),
        settings=lambda wildcards: FUNCTION_STUDIES[wildcards.study].model_dump_json(exclude_none=True),
        files=lambda wildcards: files_in(FUNCTION_STUDIES[wildcards.study]),
        templates=page_files("templates"),
        code=lambda wildcards: code(
            "function_section", *entries_of(FUNCTION_STUDIES[wildcards.study], FUNCTION_METHODS)
        ),
    script:
        "../../scripts/function_section.py"


rule disease_section:
    input:
        partitions,
        [*rules.evaluate_disease.output, *rules.rank_genes.output, *rules.select_known_genes.output],
        genome=genome,
        metrics=rules.evaluate_disease.output.metrics,
    output:
        section=f"{DISEASE_WORK}/report.json",
        figures=figure_folder("disease"),
    log:
        f"{DISEASE_LOGS}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5),
    params:
        name=lambda wildcards: study_name(CONFIG.disease, wildcards.study),
        settings=lambda wildcards: disease_study(wildcards).model_dump_json(exclude_none=True),
        files=lambda wildcards: files_in(disease_study(wildcards)),
        is_one_of_many=lambda wildcards: disease_study(wildcards).known.is_many,
        templates=page_files("templates"),
        code=lambda wildcards: code("disease_section", *entries_of(disease_study(wildcards), DISEASE_METHODS)),
    script:
        "../../scripts/disease_section.py"


rule write_provenance:
    """Provenance comes after the results that it describes, so it never stands beside those of other settings."""
    input:
        files=[local(file) for file in files_in(CONFIG)],
        function=of_function_studies(f"{FUNCTION_RESULTS}/provenance.json"),
        disease=of_disease_studies(f"{DISEASE_RESULTS}/provenance.json"),
    output:
        "results/provenance.json",
    log:
        f"{LOGS}/provenance.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5, 0.01),
    params:
        config=lambda _: as_json(CONFIG),
        references=lambda _: files_in(CONFIG),
        contents=lambda _: contents(files_in(CONFIG)),
        code=code("write_provenance"),
    script:
        "../../scripts/write_provenance.py"


use rule write_provenance as write_study_provenance with:
    input:
        files=lambda wildcards: [local(file) for file in files_in(config_of_study(wildcards))],
        section=f"{WORK}/{{task}}/{{study}}/report.json",
    output:
        "results/{task,function|disease}/{study}/provenance.json",
    log:
        f"{LOGS}/{{task}}/{{study}}/provenance.log",
    params:
        config=lambda wildcards: as_json(config_of_study(wildcards)),
        references=lambda wildcards: files_in(config_of_study(wildcards)),
        contents=lambda wildcards: contents(files_in(config_of_study(wildcards))),
        code=code("write_provenance"),


rule render_page:
    input:
        function=of_function_studies(rules.function_section.output.section),
        disease=of_disease_studies(rules.disease_section.output.section),
        sets=[
            f"results/disease/{name}/sets.tsv"
            for name, study in DISEASE_STUDIES.items()
            if study.known.is_many
        ],
        provenance=rules.write_provenance.output[0],
    output:
        page=report("results/report.html", caption="../report/page.rst", category="Report"),
        summary="results/summary.txt",
    log:
        f"{LOGS}/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500, 10),
        runtime=scaled(5),
    params:
        assets=page_files("assets"),
        code=code("render_page"),
    script:
        "../../scripts/render_page.py"
