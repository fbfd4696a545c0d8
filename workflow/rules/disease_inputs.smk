# What disease studies share: the genes with their evidence, the design of the linear models, and gene-disease links.


include: "../lookups/disease_inputs.smk"


rule read_genome:
    input:
        files=lambda wildcards: GENOMES[wildcards.key].paths,
        embedded=lambda wildcards: list(embedded(GENOMES[wildcards.key].section).values()),
    output:
        directory(f"{WORK}/genomes/{{key}}"),
    log:
        f"{LOGS}/genomes/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(3000, 100),
        runtime=scaled(15, 1),
    params:
        settings=lambda wildcards: GENOMES[wildcards.key].settings,
        files=lambda wildcards: GENOMES[wildcards.key].files,
        embedded=lambda wildcards: embedded(GENOMES[wildcards.key].section),
        contents=lambda wildcards: contents(GENOMES[wildcards.key].files),
        code=code("read_genome"),
    script:
        "../../scripts/read_genome.py"


rule build_design:
    input:
        genome=rules.read_genome.output[0],
    output:
        f"{WORK}/designs/{{key}}.npz",
    log:
        f"{LOGS}/designs/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 50),
        runtime=scaled(10, 0.2),
    params:
        code=code("build_design"),
    script:
        "../../scripts/build_design.py"


rule read_disease_inputs:
    input:
        files=lambda wildcards: DISEASE_INPUTS[wildcards.key].paths,
        genome=f"{WORK}/genomes/{{genome}}",
    output:
        directory(f"{WORK}/links/{{genome}}/{{key}}"),
    log:
        f"{LOGS}/links/{{genome}}/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 20),
        runtime=scaled(5, 0.1),
    params:
        settings=lambda wildcards: DISEASE_INPUTS[wildcards.key].settings,
        files=lambda wildcards: DISEASE_INPUTS[wildcards.key].files,
        contents=lambda wildcards: contents(DISEASE_INPUTS[wildcards.key].files),
        code=code("read_disease_inputs"),
    script:
        "../../scripts/read_disease_inputs.py"
