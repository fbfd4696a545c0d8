# Other tools, run side by side with ours.

PEER_STUDIES = {
    "clus": [study for study in FUNCTION_STUDIES if study.endswith("_GO")],
    "svm": ["cellcycle_GO", "seq_GO"],
    "cafaeval": ["yeast_networks"],
}


rule peers:
    input:
        expand("results/benchmarks/peer_{peer}.tsv", peer=list(PEER_STUDIES)),
        DISEASE_PEER_TABLES,


rule peer_clus:
    input:
        unpack(function_inputs),
        jar=local("source:clus"),
    output:
        f"{WORK}/peers/clus/{{study}}.tsv",
    log:
        f"{LOGS}/peers/clus/{{study}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(4000),
        runtime=scaled(30),
    params:
        code=code("peer_clus"),
    script:
        "../../scripts/peer_clus.py"


rule peer_svm:
    input:
        unpack(function_inputs),
    output:
        f"{WORK}/peers/svm/{{study}}.tsv",
    log:
        f"{LOGS}/peers/svm/{{study}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(30),
    params:
        code=code("peer_svm"),
    script:
        "../../scripts/peer_svm.py"


rule peer_cafaeval:
    input:
        data=rules.select_terms.output.data,
        scores=f"{FUNCTION_WORK}/trained/ensemble/1",
    output:
        f"{WORK}/peers/cafaeval/{{study}}.tsv",
    log:
        f"{LOGS}/peers/cafaeval/{{study}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(10),
    params:
        code=code("peer_cafaeval"),
    script:
        "../../scripts/peer_cafaeval.py"


rule peer_table:
    input:
        lambda wildcards: [
            f"{WORK}/peers/{wildcards.peer}/{study}.tsv" for study in PEER_STUDIES[wildcards.peer]
        ],
    output:
        "results/benchmarks/peer_{peer}.tsv",
    log:
        f"{LOGS}/peers/{{peer}}.log",
    wildcard_constraints:
        peer="|".join(PEER_STUDIES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("peer_table"),
    script:
        "../../scripts/peer_table.py"
