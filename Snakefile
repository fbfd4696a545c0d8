# genelore: gene function prediction and disease gene ranking.


include: "workflow/rules/snakemake_patches.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/function.smk"
include: "workflow/rules/disease_inputs.smk"
include: "workflow/rules/disease.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/reference.smk"
include: "workflow/rules/patients.smk"
include: "workflow/rules/results_folder.smk"


rule all:
    default_target: True
    input:
        "results/report.html",
        "results/provenance.json",
        function_results(),
        lambda _: disease_results(),
