# Downloads, and the inputs that are parsed once and shared between studies.


include: "../lookups/inputs.smk"


localrules:
    download,
    download_file,


rule download:
    """Fetch everything that the config needs, for example before going offline."""
    input:
        [local(file) for file in REMOTE_FILES],


rule download_file:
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
        "../../scripts/download.py"


rule parse_ontology:
    input:
        unpack(ontology_input),
    output:
        directory(f"{WORK}/ontologies/{{key}}"),
    log:
        f"{LOGS}/ontologies/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.1),
    params:
        contents=contents_of(ontology_input),
        code=code("parse_ontology"),
    script:
        "../../scripts/parse_ontology.py"


rule feature_block:
    input:
        unpack(feature_input),
    output:
        directory(f"{WORK}/features/{{key}}"),
    log:
        f"{LOGS}/features/{{key}}.log",
    conda:
        ENVIRONMENT
    threads: lambda wildcards: 8 if FEATURES[wildcards.key].kind == "embeddings" else 1
    resources:
        mem_mb=scaled(2000, 100),
        runtime=scaled(10, 10),
    params:
        kind=lambda wildcards: FEATURES[wildcards.key].kind,
        options=lambda wildcards: FEATURES[wildcards.key].options,
        contents=contents_of(feature_input),
        code=code("feature_block"),
    script:
        "../../scripts/feature_block.py"
