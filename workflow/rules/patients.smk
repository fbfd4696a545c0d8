# Disease studies of a patient or a cohort: match known diseases, and rank genes that resemble theirs.


include: "../lookups/patients.smk"


ruleorder: rank_for_patients > evaluate_disease
ruleorder: rank_for_patients > rank_genes
ruleorder: patient_section > disease_section


rule prepare_for_patients:
    input:
        genome=f"{WORK}/genomes/{{genome}}",
        design=f"{WORK}/designs/{{genome}}.npz",
        disease_inputs=rules.read_disease_inputs.output[0],
    output:
        directory(f"{WORK}/patients/{{genome}}/{{key}}"),
    log:
        f"{LOGS}/patients/{{genome}}/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=code("prepare_for_patients"),
    script:
        "../../scripts/prepare_for_patients.py"


rule rank_for_patients:
    input:
        files=lambda wildcards: patients(wildcards).paths,
        genome=genome,
        design=design,
        disease_inputs=disease_inputs,
        knowledge=lambda wildcards: disease_inputs_of(disease_study(wildcards), "patients"),
    output:
        match=f"{DISEASE_RESULTS}/match.parquet",
        discovery=f"{DISEASE_RESULTS}/discovery.parquet",
        match_list=f"{DISEASE_RESULTS}/match_list.tsv",
        discovery_lists=f"{DISEASE_RESULTS}/discovery_lists.tsv",
        cases=f"{DISEASE_RESULTS}/cases.tsv",
        solved=f"{DISEASE_RESULTS}/solved.tsv",
        metrics=f"{DISEASE_RESULTS}/metrics.tsv",
        inputs=f"{DISEASE_RESULTS}/inputs.tsv",
    log:
        f"{DISEASE_LOGS}/patients.log",
    wildcard_constraints:
        study=PATIENT_STUDY,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(30),
    params:
        name=lambda wildcards: study_name(CONFIG.disease, wildcards.study),
        settings=lambda wildcards: patients(wildcards).settings,
        files=lambda wildcards: patients(wildcards).files,
        contents=lambda wildcards: contents(patients(wildcards).files),
        code=code("rank_for_patients"),
    script:
        "../../scripts/rank_for_patients.py"


rule patient_section:
    input:
        rules.rank_for_patients.output,
        genome=genome,
        disease_inputs=disease_inputs,
        metrics=rules.rank_for_patients.output.metrics,
    output:
        f"{DISEASE_WORK}/report.json",
    log:
        f"{DISEASE_LOGS}/report.log",
    wildcard_constraints:
        study=PATIENT_STUDY,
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
        templates=page_files("templates"),
        code=code("patient_section"),
    script:
        "../../scripts/patient_section.py"
