# The paths and settings that rules/disease_benchmarks.smk looks up in the config.

from genelore.benchmarks.disease_plan import ALL_GENES, disease_table_inputs

DISEASE_TABLE_INPUTS = disease_table_inputs(DISEASE_STUDIES)
DISEASE_TABLES = expand("results/benchmarks/{table}.tsv", table=list(DISEASE_TABLE_INPUTS))
DISEASE_PEER_STUDIES = {"wang": ALL_GENES, "pudi_svm": ALL_GENES, "bagging": "goh_cardiovascular"}
DISEASE_PEER_TABLES = [
    f"results/benchmarks/peer_{peer}.tsv"
    for peer, study in DISEASE_PEER_STUDIES.items()
    if study in DISEASE_STUDIES
]


def disease_peer_inputs(wildcards):
    if wildcards.peer == "wang":
        return {"obo": local("source:go-2022-05-16")}
    study = DISEASE_PEER_STUDIES[wildcards.peer]
    return evidence_inputs(DISEASE_STUDIES[study], "pudi") | {"data": f"{WORK}/disease/{study}/labels.npz"}
