# The benchmark tables, made from the studies of config/benchmarks.yaml, and the PUDI paper's further experiments.

from genelore.benchmarks.plan import table_inputs

TABLES = table_inputs(FUNCTION_STUDIES, DISEASE_STUDIES)


rule benchmarks:
    input:
        expand("results/benchmarks/{table}.tsv", table=list(TABLES)),


rule benchmark_table:
    input:
        results=lambda wildcards: [f"results/{file}" for file in TABLES[wildcards.table]],
        published=sorted((PIPELINE / "config" / "published").glob("*.tsv")),
    output:
        "results/benchmarks/{table}.tsv",
    log:
        f"{LOGS}/benchmarks/{{table}}.log",
    wildcard_constraints:
        table="|".join(TABLES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5),
    params:
        code=code("benchmark_table"),
    script:
        "../../scripts/benchmark_table.py"


rule pudi_variant_fold:
    input:
        unpack(lambda wildcards: evidence_inputs(disease_study(wildcards), "pudi")),
        data=rules.known_genes.output.data,
        pudi=f"{DISEASE_WORK}/scores/pudi/held_out",
    output:
        f"{DISEASE_WORK}/variants/{{fold}}.npz",
    log:
        f"{DISEASE_LOGS}/variants/{{fold}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(4000, 6),
        runtime=scaled(20, 0.1),
    params:
        code=code("disease_variant_fold"),
    script:
        "../../scripts/disease_variant_fold.py"


rule pudi_variants:
    input:
        data=rules.known_genes.output.data,
        folds=lambda wildcards: expand(
            rules.pudi_variant_fold.output[0],
            study=wildcards.study,
            fold=range(disease_study(wildcards).evaluation.folds),
        ),
    output:
        f"{DISEASE_RESULTS}/variants.tsv",
    log:
        f"{DISEASE_LOGS}/variants.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10),
    params:
        code=code("disease_variants"),
    script:
        "../../scripts/disease_variants.py"


rule xu_neighbours:
    input:
        genome=lambda wildcards: genome_of(disease_study(wildcards)),
        data=rules.known_genes.output.data,
    output:
        f"{DISEASE_RESULTS}/xu.tsv",
    log:
        f"{DISEASE_LOGS}/xu.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 10),
        runtime=scaled(10),
    params:
        code=code("disease_xu"),
    script:
        "../../scripts/disease_xu.py"
