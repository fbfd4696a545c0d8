# Downloads and protein embeddings, which all studies share.


include: "../lookups/inputs.smk"


localrules:
    download,
    fetch,


rule download:
    """Fetch everything that the config needs, for example before going offline."""
    input:
        [local(file) for file in REMOTE_FILES],


rule fetch:
    output:
        f"{WORK}/downloads/{{key}}/{{file}}",
    log:
        f"{LOGS}/downloads/{{key}}/{{file}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(120),
    params:
        reference=lambda wildcards: DOWNLOADS[wildcards.key],
    script:
        "../../scripts/fetch.py"


rule embed_sequences:
    input:
        files=lambda wildcards: EMBEDDINGS[wildcards.key].paths,
        model=lambda wildcards: model_files(EMBEDDINGS[wildcards.key].section),
    output:
        directory(f"{WORK}/embeddings/{{key}}"),
    log:
        f"{LOGS}/embeddings/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=scaled(2000, 100),
        runtime=scaled(10, 10),
    params:
        settings=lambda wildcards: EMBEDDINGS[wildcards.key].settings,
        files=lambda wildcards: EMBEDDINGS[wildcards.key].files,
        contents=lambda wildcards: contents(EMBEDDINGS[wildcards.key].files),
        code=code("embed_sequences"),
    script:
        "../../scripts/embed_sequences.py"
