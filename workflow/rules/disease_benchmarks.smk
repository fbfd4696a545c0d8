# The PUDI paper's experiments, and the benchmarks of the disease ensemble.


include: "../lookups/disease_benchmarks.smk"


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


rule disease_benchmark_table:
    input:
        results=lambda wildcards: [f"results/{file}" for file in DISEASE_TABLE_INPUTS[wildcards.table]],
        published=sorted((PIPELINE / "config" / "published").glob("yang*.tsv")),
    output:
        "results/benchmarks/{table}.tsv",
    log:
        f"{LOGS}/benchmarks/{{table}}.log",
    wildcard_constraints:
        table="|".join(DISEASE_TABLE_INPUTS),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5),
    params:
        code=code("disease_benchmark_table"),
    script:
        "../../scripts/disease_benchmark_table.py"


rule disease_peer:
    input:
        unpack(disease_peer_inputs),
    output:
        "results/benchmarks/peer_{peer}.tsv",
    log:
        f"{LOGS}/peers/{{peer}}.log",
    wildcard_constraints:
        peer="|".join(DISEASE_PEER_STUDIES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(4000),
        runtime=scaled(30),
    params:
        code=code("disease_peer"),
    script:
        "../../scripts/disease_peer.py"
