# What disease studies share: the genes with their evidence, Wang similarities, and gene-disease links.


include: "../lookups/disease_inputs.smk"


rule genome:
    input:
        unpack(genome_inputs),
    output:
        directory(f"{WORK}/genomes/{{key}}"),
    log:
        f"{LOGS}/genomes/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 40),
        runtime=scaled(10, 0.1),
    params:
        features=lambda wildcards: list(GENOMES[wildcards.key].features),
        evidence=lambda wildcards: GENOMES[wildcards.key].evidence,
        contents=contents_of(genome_inputs),
        code=code("disease_genome"),
    script:
        "../../scripts/disease_genome.py"


rule term_similarity:
    input:
        genome=rules.genome.output[0],
    output:
        f"{WORK}/similarity/{{key}}.npz",
    log:
        f"{LOGS}/similarity/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 50),
        runtime=scaled(10, 0.2),
    params:
        code=code("disease_similarity"),
    script:
        "../../scripts/disease_similarity.py"


rule disease_links:
    input:
        unpack(links_inputs),
    output:
        directory(f"{WORK}/links/{{key}}"),
    log:
        f"{LOGS}/links/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.1),
    params:
        sets=lambda wildcards: LINKS[wildcards.key][1].sets,
        contents=contents_of(links_inputs),
        code=code("disease_links"),
    script:
        "../../scripts/disease_links.py"
