# What a run ends with: the report and the record of how it was made.


rule provenance:
    input:
        [local(file) for file in files_in(CONFIG)],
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
        config=lambda _: CONFIG.model_dump_json(by_alias=True, exclude_none=True),
        references=lambda _: files_in(CONFIG),
        code=code("provenance"),
    script:
        "../../scripts/provenance.py"
