# The benchmark tables, made from the studies of config/benchmarks.yaml.

from genelore.benchmarks.function_plan import function_table_inputs

FUNCTION_TABLES = function_table_inputs(FUNCTION_STUDIES)
PUBLISHED = sorted((PIPELINE / "config" / "published").glob("*.tsv"))


rule benchmarks:
    input:
        expand("results/benchmarks/{table}.tsv", table=list(FUNCTION_TABLES)),
        DISEASE_TABLES,


rule function_benchmark_table:
    input:
        results=lambda wildcards: [f"results/function/{file}" for file in FUNCTION_TABLES[wildcards.table]],
        published=PUBLISHED,
    output:
        "results/benchmarks/{table}.tsv",
    log:
        f"{LOGS}/benchmarks/{{table}}.log",
    wildcard_constraints:
        table="|".join(FUNCTION_TABLES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("function_benchmark_table"),
    script:
        "../../scripts/function_benchmark_table.py"
